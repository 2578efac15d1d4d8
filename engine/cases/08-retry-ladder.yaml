title: 18 delay levels, 16 retries, and an offset that moves on
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {rules: [{then: fail}]}
script:
  - {at: 0s, op: send, key: order-1}
until: 5h
expect:
  - {group: billing, deliveries: 17, done: 0, dead: 1, lag: 0}
