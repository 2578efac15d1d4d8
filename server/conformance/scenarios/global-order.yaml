#: covers: [order-breaks/cost, ORDER-1, REBAL-7]
title: One orderly queue takes its messages one at a time, whatever the members and threads
topics: [{name: orders, queues: 1}]
groups: [{name: shipping, subscribe: orders, listener: orderly, handler: {takes: 1s}, members: [shipping-1, shipping-2]}]
script:
  - {at: 10s, op: send, key: "order-{n}", count: 6}
until: 30s
