#: covers: [C9, retry/dead-letter, retry/mend, DLQ-1, DLQ-2, DLQ-3]
#: also49: {covers: [DLQ-2]}
title: Four tries make a dead letter, which only a subscriber to it gets
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups:
  - {name: billing, subscribe: orders, maxReconsumeTimes: 3, handler: {rules: [{then: fail}]}}
  - {name: support, subscribe: {"%DLQ%billing": "*"}, members: [{name: support-1, stopped: true}]}
script:
  - {at: 10s, op: send, key: order-1}
  - {at: 26s, op: set, group: billing, handler: {}}
  - {at: 30s, op: start, node: support-1}
until: 50s
