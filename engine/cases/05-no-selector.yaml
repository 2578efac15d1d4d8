title: The steps of one order are handled out of order
topics: [{name: orders, queues: 2}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    listener: orderly
    handler:
      takes: 1s
      rules: [{when: "TAGS = 'create'", takes: 3s}]
script:
  - {at: 0s, op: send, key: order-1, tag: create}
  - {at: 0s, op: send, key: order-1, tag: pay}
until: 10s
expect:
  - {group: billing, done: 2, outOfOrder: 1}
