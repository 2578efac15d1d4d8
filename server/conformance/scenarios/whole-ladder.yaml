#: covers: [C8, RETRY-2, RETRY-4, RETRY-7]
#: tolerance: 4s # each of 16 waits may end another 100 ms late
#: also49: {covers: [RETRY-4]}
title: Seventeen deliveries, 34 records and a dead letter
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, handler: {rules: [{then: fail}]}}]
script:
  - {at: 10s, op: send, key: order-1}
until: 110s
