package main

import "syscall"

// errAddressInUse is WSAEADDRINUSE. Go's syscall.EADDRINUSE is a number that Windows never returns.
const errAddressInUse = syscall.Errno(10048)
