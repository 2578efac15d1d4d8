title: A member joins
topics: [{name: orders, queues: 2}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 5s, effect: charged}
    members: [billing-1, {name: billing-2, stopped: true}]
