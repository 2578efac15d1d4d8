title: Create, then pay
topics: [{name: orders, queues: 2}]
producers: [shop]
groups:
  - name: shipping
    subscribe: {orders: "*"}
    handler:
      takes: 1s
      rules: [{when: "TAGS = 'create'", takes: 3s}]
