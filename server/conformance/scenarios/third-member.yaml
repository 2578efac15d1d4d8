#: covers: [sharing-work/idle, scaling/members, REBAL-7]
title: Three members share two queues
topics: [{name: orders, queues: 2}]
groups: [{name: billing, subscribe: orders, members: [billing-1, billing-2, billing-3]}]
script:
  - {at: 15s, op: send, key: "order-{n}", count: 6}
until: 30s
