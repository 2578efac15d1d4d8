//go:build !js

package web

import "time"

// cpuTime is the wall clock here, where frames are far inside their budget.
func cpuTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
