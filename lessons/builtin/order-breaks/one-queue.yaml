title: One queue
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: shipping
    subscribe: {orders: "*"}
    handler:
      takes: 1s
      rules: [{when: "TAGS = 'create'", takes: 3s}]
