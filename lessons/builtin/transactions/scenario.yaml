title: Points for every paid order
topics:
  - {name: orders, queues: 1}
producers: [shop]
groups:
  - name: points
    subscribe: {orders: "*"}
    handler: {takes: 200ms, effect: credited}
