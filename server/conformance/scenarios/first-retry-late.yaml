#: covers: [RETRY-11]
#: portDiffers: [{match: "billing order-1 #2: RocketMQ has it at", why: "the port routes a retry topic before it exists, so that a first retry is prompt"}]
title: A new group gets its first retry only once it has found its retry topic
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, handler: {rules: [{when: "reconsumeTimes = 0", then: fail}]}, members: [{name: billing-1, stopped: true}]}]
script:
  - {at: 10s, op: send, key: order-1}
  - {at: 12s, op: start, node: billing-1}
until: 70s
