title: Broadcast is the consumer's choice
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: points
    subscribe: {orders: "*"}
    messageModel: BROADCASTING
    handler: {takes: 200ms, effect: awarded}
    members: [points-1, points-2]
  - {name: shipping, subscribe: {orders: "*"}, handler: {takes: 200ms}, members: [shipping-1, shipping-2]}
