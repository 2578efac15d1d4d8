title: One payment, two messages
topics:
  - {name: orders, queues: 1}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 200ms, effect: charged, guard: msgId}
