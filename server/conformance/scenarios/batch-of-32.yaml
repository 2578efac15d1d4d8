#: covers: [C11, backlog/batches, PULL-2, CONS-2]
title: A call never has more than the 32 messages of one pull
topics: [{name: orders, queues: 1}]
groups: [{name: points, subscribe: orders, consumeMessageBatchMaxSize: 100, pullBatchSize: 100, members: [{name: points-1, stopped: true}]}]
script:
  - {at: 10s, op: send, key: "order-{n}", count: 40, every: 200ms}
  - {at: 22s, op: start, node: points-1}
until: 42s
