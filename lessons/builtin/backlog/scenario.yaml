title: A backlog of points to credit
topics:
  - {name: orders, queues: 1}
producers: [shop]
groups:
  - name: points
    subscribe: {orders: "*"}
    consumeThreadMin: 1
    handler: {takes: 1s, effect: credited}
    members: [{name: points-1, stopped: true}]
