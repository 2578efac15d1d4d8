title: More members than queues
topics: [{name: orders, queues: 2}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 300ms}
    members: [billing-1, billing-2, {name: billing-3, stopped: true}]
