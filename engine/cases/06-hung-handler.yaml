title: One call hangs, the offset stays put, and a takeover repeats the rest
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler:
      takes: 1s
      rules: [{when: "KEYS = 'order-1'", then: hang}]
    members:
      - billing-1
      - {name: billing-2, stopped: true, handler: {takes: 1s}}
script:
  - {at: 0s, op: send, key: "order-{n}", count: 10}
  - {at: 60s, op: kill, node: billing-1}
  - {at: 60s, op: start, node: billing-2}
until: 2m
expect:
  - {member: billing-2, deliveries: 10, duplicates: 9}
  - {group: billing, done: 10, lag: 0}
