title: Sharing work in a group
topics: [{name: orders, queues: 4}]
producers: [shop]
groups:
  - {name: billing, subscribe: {orders: "*"}, handler: {takes: 300ms}, members: [billing-1, {name: billing-2, stopped: true}]}
