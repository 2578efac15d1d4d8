title: One group for each service
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - {name: points, subscribe: {orders: "*"}, handler: {takes: 200ms}, members: [{name: points-1, stopped: true}]}
  - {name: shipping, subscribe: {orders: "*"}, handler: {takes: 200ms}}
