#: covers: [TX-5]
#: tolerance: 7s # check passes run every 5 s from the broker's own start
title: Another producer of the group answers for a dead one
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
producers: [{name: shop-1, producerGroup: shop}, {name: shop-2, producerGroup: shop}]
groups: [{name: points, subscribe: orders}]
script:
  - {at: 10s, op: send, key: order-1, transaction: {local: unknown, checks: [commit]}}
  - {at: 11500ms, op: kill, node: shop-1}
until: 40s
