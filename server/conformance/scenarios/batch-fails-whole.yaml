#: covers: [C11, backlog/one-bad, CONS-3]
#: races: {count: {allowed: ["1", "2", "3", "4"], why: how many retries one pull finds}}
title: One failure brings a whole call back, despite an ack index
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups:
  - name: points
    subscribe: orders
    consumeMessageBatchMaxSize: 4
    handler: {rules: [{when: "KEYS = 'order-3' AND reconsumeTimes = 0", then: fail, ackIndex: 1}]}
script:
  - {at: 8s, op: stop, node: points-1}
  - {at: 10s, op: send, key: "order-{n}", count: 4}
  - {at: 12s, op: start, node: points-1}
until: 35s
