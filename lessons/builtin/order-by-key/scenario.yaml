title: Order for each key
topics: [{name: orders, queues: 3}]
producers: [shop]
groups:
  - name: shipping
    subscribe: {orders: "*"}
    listener: orderly
    handler:
      takes: 1s
      rules: [{when: "TAGS = 'create'", takes: 3s}]
