title: A poison message
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: shipping
    subscribe: {orders: "*"}
    handler:
      takes: 100ms
      rules: [{when: "TAGS = 'poison'", then: throw}]
