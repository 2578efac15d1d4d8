#: covers: [start-position/cold, start-position/stored, C2, CONS-7, CONS-8]
title: A new group on a queue that has left memory starts at the end, and stays there
rocketmq: "4.9"
brokers: [{name: broker-a, pageCacheBytes: 0}]
topics: [{name: orders, queues: 1}]
groups: [{name: points, subscribe: orders, members: [{name: points-1, stopped: true}]}]
script:
  - {at: 10s, op: send, key: "order-{n}", count: 4}
  - {at: 12s, op: start, node: points-1}
  - {at: 40s, op: set, group: points, consumeFromWhere: CONSUME_FROM_FIRST_OFFSET}
  - {at: 41s, op: restart, node: points-1}
  - {at: 48s, op: send, key: new}
until: 60s
