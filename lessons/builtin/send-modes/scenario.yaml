title: Four ways to send
topics:
  - {name: orders, queues: 3}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 1s}
