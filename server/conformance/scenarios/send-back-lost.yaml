#: covers: [RETRY-8]
#: also49: {covers: [RETRY-8]}
title: A lost send-back is replaced by the client's own copy
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, maxReconsumeTimes: 1, handler: {rules: [{then: fail}]}}]
script:
  - {at: 10s, op: drop, kind: send-back, node: billing-1}
  - {at: 10s, op: send, key: order-1}
until: 50s
