// Package store is a broker's disk: one commit log, and the consume queues built from it.
//
// The records of all topics go into the one log, in order of arrival, so that the disk only ever writes at one place
// however many topics there are (STORE-1). A consume queue is a list of pointers into that log, which lets a consumer
// find the nth record of its queue without reading the others (STORE-3). So each record has two addresses: its
// position, in bytes from the start of the log, and its offset, in records from the start of its queue.
//
// Start with store.go, and follow a record through Place, Append and Dispatch to Truncate or DeleteOldest. Then read
// queue.go. The lookup by key is in index.go. evict.go and table.go are mqlab's own, and model nothing in RocketMQ.
//
// The store has no clock and makes no events. Package broker decides when to flush, dispatch and delete.
package store
