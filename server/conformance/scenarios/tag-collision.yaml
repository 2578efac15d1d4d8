#: covers: [TAG-2]
title: Two tags with one hash pass the broker, and the client tells them apart
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: {orders: Aa}}]
script:
  - {at: 10s, op: send, key: same-hash, tag: BB}
  - {at: 10s, op: send, key: wanted, tag: Aa}
  - {at: 10s, op: send, key: other, tag: CC}
until: 60s
