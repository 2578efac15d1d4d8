title: One topic or many
topics: [{name: orders, queues: 1}, {name: clicks, queues: 1}]
producers: [shop]
groups:
  - {name: billing, subscribe: {orders: pay}, handler: {takes: 200ms}}
