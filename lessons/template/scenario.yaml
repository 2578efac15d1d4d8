topics:
  - {name: orders, queues: 2}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: pay}
    handler: {takes: 200ms}
