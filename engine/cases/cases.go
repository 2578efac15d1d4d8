// Package cases holds situations that surprise RocketMQ's users, each as a scenario.
// They are both the gallery's scenes and the engine's transcript tests. It is not for outside use.
package cases

import "embed"

// Files holds one scenario for each case, named for its place in the gallery.
//
//go:embed *.yaml
var Files embed.FS
