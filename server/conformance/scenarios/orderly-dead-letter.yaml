#: covers: [C4, ORDER-6, ORDER-7]
#: also49: {covers: [ORDER-6, ORDER-7]}
title: An orderly listener with a limit dead-letters and moves on
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups:
  - {name: billing, subscribe: orders, listener: orderly, maxReconsumeTimes: 3, handler: {rules: [{when: "KEYS = 'm0'", then: fail}]}}
script:
  - {at: 10s, op: send, key: m0}
  - {at: 10s, op: send, key: m1}
until: 35s
