#: covers: [REBAL-9]
title: A stop repeats the call in flight, and a drain does not
topics: [{name: orders, queues: 1}]
groups:
  - {name: stopping, subscribe: orders, handler: {takes: 6s}}
  - {name: draining, subscribe: orders, handler: {takes: 6s}}
script:
  - {at: 10s, op: send, key: order-1}
  - {at: 13s, op: stop, node: stopping-1}
  - {at: 13s, op: drain, node: draining-1}
  - {at: 22s, op: start, node: stopping-1}
  - {at: 22s, op: start, node: draining-1}
until: 45s
