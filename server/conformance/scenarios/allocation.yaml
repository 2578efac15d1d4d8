#: covers: [C7, REBAL-4, REBAL-5, REBAL-6]
title: Both allocation rules, over ids that sort as text
topics: [{name: orders, queues: 5}]
groups:
  - {name: avg, subscribe: orders, members: [c2, c10]}
  - {name: circle, subscribe: orders, allocateMessageQueueStrategy: AVG_BY_CIRCLE, members: [d1, d2]}
script:
  - {at: 15s, op: send, key: "order-{n}", count: 5}
until: 30s
