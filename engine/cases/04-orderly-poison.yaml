title: An orderly consumer repeats one bad message without end
topics: [{name: orders, queues: 2}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    listener: orderly
    handler:
      rules: [{when: "KEYS = 'm0'", then: fail}]
script:
  - {at: 0s, op: send, key: m0, queue: 0}
  - {at: 0s, op: send, key: m1, queue: 0}
  - {at: 0s, op: send, key: m2, queue: 1}
until: 60.5s
expect:
  - {group: billing, deliveries: 62, done: 1, dead: 0, lag: 2}
