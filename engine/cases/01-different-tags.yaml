title: Two members ask for different tags, and messages vanish
topics: [{name: orders, queues: 4}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: A}
    members: [billing-1, {name: billing-2, subscribe: {orders: B}}]
script:
  - {at: 0s, op: send, key: "a-{n}", tag: A, count: 4}
  - {at: 0s, op: send, key: "b-{n}", tag: B, count: 4}
until: 60s
expect:
  - {member: billing-1, done: 0}
  - {member: billing-2, done: 2}
  - {group: billing, done: 2, filtered: 6, lag: 0, dead: 0}
