#: covers: [idempotence/race, CONS-2]
title: Two copies that wait in one queue are handled at the same time
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, handler: {takes: 4s}, members: [{name: billing-1, stopped: true}]}]
script:
  - {at: 10s, op: send, key: "copy-{n}", count: 2}
  - {at: 12s, op: start, node: billing-1}
until: 35s
