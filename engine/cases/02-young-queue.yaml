title: A new group told to start at the end is handed the whole history
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: points
    subscribe: {orders: "*"}
    consumeFromWhere: CONSUME_FROM_LAST_OFFSET
    members: [{name: points-1, stopped: true}]
script:
  - {at: 0s, op: send, key: "order-{n}", count: 5}
  - {at: 60s, op: start, node: points-1}
until: 2m
expect:
  - {group: points, done: 5}
