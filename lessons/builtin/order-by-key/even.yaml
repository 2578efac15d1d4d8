title: Three queues, three at a time
topics: [{name: orders, queues: 3}]
producers: [shop]
groups:
  - {name: shipping, subscribe: {orders: "*"}, listener: orderly, handler: {takes: 1s}}
