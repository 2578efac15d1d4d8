#: covers: [C15, filters/tags, filters/one-tag, TAG-1, CONS-5]
title: Several tags match none, and a corrected filter brings nothing back
topics: [{name: orders, queues: 1}]
groups:
  - {name: only-a, subscribe: {orders: A}}
  - {name: a-or-b, subscribe: {orders: "A||B"}}
  - {name: all, subscribe: {orders: "*"}}
script:
  - {at: 10s, op: send, key: m0, tag: A}
  - {at: 10s, op: send, key: m1, tag: "A||B"}
  - {at: 10s, op: send, key: m2}
  - {at: 10s, op: send, key: m3, tag: B}
  - {at: 50s, op: set, group: only-a, subscribe: {orders: B}}
until: 80s
