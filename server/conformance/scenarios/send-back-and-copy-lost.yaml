#: covers: [RETRY-9]
title: With both ways lost, the client tries again by itself after 5 s
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, handler: {rules: [{when: "reconsumeTimes = 0", then: fail}]}}]
script:
  - {at: 10s, op: drop, kind: send-back, node: billing-1, count: 2}
  - {at: 10s, op: send, key: order-1}
until: 50s
