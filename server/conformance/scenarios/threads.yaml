#: covers: [scaling/threads, CONS-1]
title: The pool never grows past consumeThreadMin
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, consumeThreadMin: 2, consumeThreadMax: 64, handler: {takes: 3s}}]
script:
  - {at: 10s, op: send, key: "order-{n}", count: 6}
until: 35s
