// Package network carries requests and replies between nodes, and can delay, drop and partition them.
//
// It stands for TCP. A hop takes 1 ms unless a fault slows it, and packets on one link keep their order. A node that fails does
// so in one of two ways, and much of RocketMQ's timing follows from which. If only its process dies, its connections are closed
// and its peers know at once. If its host goes dark or is cut off, nothing comes back, and they find out only by a timeout.
//
// Start at Port.Call in call.go, and follow a request to its reply. network.go has the ports and the links, faults.go decides
// which packets are lost, and real.go lets real programs in. observer.go lets the simulator ask, for its events alone,
// what became of a pull. An id in brackets, such as [SEND-2], names a rule in docs/rules.
package network
