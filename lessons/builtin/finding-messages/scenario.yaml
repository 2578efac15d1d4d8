title: Finding a message
topics: [{name: orders, queues: 2}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    maxReconsumeTimes: 0
    handler: {takes: 100ms, rules: [{when: "KEYS = 'order-3'", then: fail}]}
