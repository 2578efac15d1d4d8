title: A message with several tags matches none, and a corrected filter brings nothing back
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - {name: only-a, subscribe: {orders: A}}
  - {name: a-or-b, subscribe: {orders: "A||B"}}
  - {name: all, subscribe: {orders: "*"}}
  - {name: by-sql, subscribe: {orders: {sql: "TAGS = 'A'"}}}
script:
  - {at: 0s, op: send, key: m0, tag: A}
  - {at: 0s, op: send, key: m1, tag: "A||B"}
  - {at: 0s, op: send, key: m2}
  - {at: 0s, op: send, key: m3, tag: B}
  - {at: 60s, op: set, group: only-a, subscribe: {orders: B}}
until: 3m
expect:
  - {group: only-a, deliveries: 1, lag: 0}
  - {group: a-or-b, deliveries: 2, lag: 0}
  - {group: all, deliveries: 4, lag: 0}
  - {group: by-sql, deliveries: 0}
