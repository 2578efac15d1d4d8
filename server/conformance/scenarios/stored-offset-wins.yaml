#: covers: [start-position/stored, C2, CONS-7]
title: A saved offset overrides consumeFromWhere
topics: [{name: orders, queues: 1}]
groups: [{name: points, subscribe: orders}]
script:
  - {at: 10s, op: send, key: "order-{n}", count: 3}
  - {at: 14s, op: set, group: points, consumeFromWhere: CONSUME_FROM_FIRST_OFFSET}
  - {at: 15s, op: restart, node: points-1}
  - {at: 22s, op: send, key: new}
until: 35s
