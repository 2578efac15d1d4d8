#: covers: [scaling/queues, ROUTE-1, REBAL-2]
title: New queues do not take a share of an old backlog
topics: [{name: orders, queues: 2}]
groups:
  - {name: billing, subscribe: orders, consumeThreadMin: 1, consumeThreadMax: 1, handler: {takes: 20s}, members: [billing-1, billing-2, billing-3, billing-4]}
script:
  - {at: 12s, op: send, key: "order-{n}", count: 6}
  - {at: 14s, op: set, topic: orders, queues: 4}
  - {at: 75s, op: send, key: "new-{n}", shardingKey: "{n}", count: 4}
until: 110s
