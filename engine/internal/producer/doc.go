// Package producer is the classic Java producer (DefaultMQProducer), and the application code around it.
//
// Start at call in call.go, and follow one send:
//
//	call.go         the application's thread calls the producer, and gets a result
//	compose.go      builds the messages, and makes the client's own checks
//	sender.go       makes up to three attempts within one budget of time
//	choose.go       picks the queue of each attempt
//	transaction.go  a half message, the local transaction and the verdict
//
// producer.go starts and stops the process, and view.go shows it. outbox.go is not RocketMQ's: it is an application that
// saves its failed sends and makes them again. An id in brackets, such as [SEND-1], names a rule in docs/rules.
package producer
