#: covers: [C14, duplicates/reply, SEND-3, SEND-11, SEND-13]
title: A capped attempt is retried under one msgId, but not with a selector
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders}]
producers: [{name: shop, sendMsgTimeout: 6s, sendMsgMaxTimeoutPerRequest: 2s}]
script:
  - {at: 10s, op: drop, kind: send, reply: true, node: shop}
  - {at: 10s, op: send, key: order-1}
  - {at: 18s, op: drop, kind: send, reply: true, node: shop}
  - {at: 18s, op: send, key: order-2, shardingKey: order-2}
until: 35s
