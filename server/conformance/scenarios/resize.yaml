#: covers: [order-by-key/resize, SEND-12, ROUTE-1]
title: A key moves to another queue once the producer has polled the new route
topics: [{name: orders, readQueueNums: 3, writeQueueNums: 2}]
groups: [{name: shipping, subscribe: orders, listener: orderly}]
script:
  - {at: 10s, op: send, key: before, shardingKey: "2"}
  - {at: 12s, op: set, topic: orders, writeQueueNums: 3}
  - {at: 20s, op: send, key: stale-route, shardingKey: "2"}
  - {at: 40s, op: send, key: new-route, shardingKey: "2"}
until: 55s
