title: More orders than billing can take
topics:
  - {name: orders, queues: 2}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    consumeThreadMin: 2
    consumeThreadMax: 64
    handler: {takes: 1s}
