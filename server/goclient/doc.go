// Package goclient is only tests, which drive RocketMQ's official Go client against mqlab.
// It is a module of its own, so that users of mqtest do not inherit that client's dependencies.
package goclient
