#: covers: [C13, TX-5, TX-6]
#: tolerance: 7s # check passes run every 5 s from the broker's own start
#: also49: {covers: [TX-6]}
title: Fifteen checks, and the message is set aside
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups: [{name: points, subscribe: orders}]
script:
  - {at: 10s, op: send, key: order-1, transaction: unknown}
until: 110s
