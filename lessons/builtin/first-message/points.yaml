title: A second reader
topics:
  - {name: orders, queues: 4}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 200ms}
  - name: points
    subscribe: {orders: "*"}
    consumeFromWhere: CONSUME_FROM_FIRST_OFFSET
    handler: {takes: 200ms}
    members: [{name: points-1, stopped: true}]
