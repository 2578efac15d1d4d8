#: covers: [C11, CONS-3]
#: races: {count: {allowed: ["1", "2", "3", "4"], why: how many retries one pull finds}}
title: Success with an ack index retries the rest of the call
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups:
  - {name: points, subscribe: orders, consumeMessageBatchMaxSize: 8, handler: {rules: [{when: "reconsumeTimes = 0", ackIndex: 4}]}}
script:
  - {at: 8s, op: stop, node: points-1}
  - {at: 10s, op: send, key: "order-{n}", count: 8}
  - {at: 12s, op: start, node: points-1}
until: 35s
