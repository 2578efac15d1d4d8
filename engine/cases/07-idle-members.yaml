title: More consumers are added, but only four ever get messages
topics: [{name: orders, queues: 4}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    members: [billing-1, billing-2, billing-3, billing-4, billing-5, billing-6]
script:
  - {at: 0s, op: send, key: "order-{n}", count: 8}
until: 10s
expect:
  - {member: billing-1, done: 2}
  - {member: billing-2, done: 2}
  - {member: billing-3, done: 2}
  - {member: billing-4, done: 2}
  - {member: billing-5, done: 0}
  - {member: billing-6, done: 0}
