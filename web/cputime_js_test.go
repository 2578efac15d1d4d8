package web

import (
	"syscall/js"
	"time"
)

// cpuTime is what Node has used on all its threads. Unlike the wall clock, a busy machine does not add its waits to it.
func cpuTime() time.Duration {
	usage := js.Global().Get("process").Call("cpuUsage")
	return time.Duration(usage.Get("user").Float()+usage.Get("system").Float()) * time.Microsecond
}
