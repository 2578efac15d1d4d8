title: Tags
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - {name: billing, subscribe: {orders: "pay || refund"}, handler: {takes: 200ms}}
