title: A send that fails
topics:
  - {name: orders, queues: 1}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 200ms, effect: charged}
