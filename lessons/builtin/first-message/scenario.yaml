title: The shop's first orders
topics:
  - {name: orders, queues: 4}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 200ms}
    members: [{name: billing-1, stopped: true}]
