title: Global order
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - {name: shipping, subscribe: {orders: "*"}, listener: orderly, handler: {takes: 1s}, members: [shipping-1, shipping-2]}
