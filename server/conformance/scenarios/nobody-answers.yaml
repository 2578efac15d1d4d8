#: covers: [transactions/given-up, TX-5, TX-6]
#: tolerance: 7s # check passes run every 5 s from the broker's own start
title: Checks count even with no producer to ask
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups: [{name: points, subscribe: orders}]
script:
  - {at: 10s, op: drop, kind: end-transaction, node: producer-1}
  - {at: 10s, op: send, key: order-1, transaction: commit}
  - {at: 11500ms, op: kill, node: producer-1}
until: 110s
