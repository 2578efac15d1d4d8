title: Every service in one broadcast group
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: services
    subscribe: {orders: "*"}
    messageModel: BROADCASTING
    handler: {takes: 200ms, effect: awarded}
    members: [points-1, points-2, {name: shipping-1, handler: {takes: 200ms}}]
