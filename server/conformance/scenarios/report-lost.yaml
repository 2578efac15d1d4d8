#: covers: [duplicates/report, CONS-6]
title: A lost offset report changes nothing
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders}]
script:
  - {at: 9s, op: drop, kind: offset, node: billing-1, count: 4}
  - {at: 10s, op: send, key: order-1}
until: 45s
