#: covers: [fan-out/groups, fan-out/one-group, fan-out/whose-choice, BCAST-1]
title: Each group gets a message, and in broadcast each member
topics: [{name: orders, queues: 1}]
groups:
  - {name: points, subscribe: orders, messageModel: BROADCASTING, members: [points-1, points-2]}
  - {name: shipping, subscribe: orders, members: [shipping-1, shipping-2]}
  - {name: mail, subscribe: orders}
script:
  - {at: 10s, op: stop, node: mail-1}
  - {at: 12s, op: send, key: order-1}
  - {at: 20s, op: start, node: mail-1}
until: 40s
