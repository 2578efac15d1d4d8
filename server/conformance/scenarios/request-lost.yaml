#: covers: [send-failures/budget, SEND-1, SEND-2]
title: A swallowed request costs the whole 3 s, and a oneway one nothing
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders}]
script:
  - {at: 10s, op: drop, kind: send, node: producer-1, count: 2}
  - {at: 10s, op: send, key: oneway, mode: oneway}
  - {at: 11s, op: send, key: sync}
  - {at: 18s, op: send, key: after}
until: 30s
