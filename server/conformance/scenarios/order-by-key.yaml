#: covers: [order-by-key/parallel, SEND-12, HASH-1]
title: Orders sent by key run side by side, each in sequence
topics: [{name: orders, queues: 3}]
groups: [{name: shipping, subscribe: orders, listener: orderly, handler: {takes: 2s}}]
script:
  - {at: 10s, op: send, key: "create-{n}", shardingKey: "{n}", count: 3}
  - {at: 10s, op: send, key: "pay-{n}", shardingKey: "{n}", count: 3}
  - {at: 20s, op: send, key: "text-{n}", shardingKey: "order-{n}", count: 3}
until: 35s
