title: A new group on a young topic
topics:
  - {name: orders, queues: 1}
producers: [shop]
groups:
  - name: points
    subscribe: {orders: "*"}
    handler: {takes: 200ms, effect: credited}
    members: [{name: points-1, stopped: true}]
script:
  - {at: 0s, op: send, key: "order-{n}", tag: pay, count: 4}
