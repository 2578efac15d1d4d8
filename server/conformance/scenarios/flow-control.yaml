#: covers: [PULL-5]
title: A member stops pulling while it holds too many messages
topics: [{name: orders, queues: 1}]
groups:
  - {name: billing, subscribe: orders, pullThresholdForQueue: 3, pullBatchSize: 2, handler: {takes: 4s}, members: [{name: billing-1, stopped: true}]}
script:
  - {at: 10s, op: send, key: "order-{n}", count: 8}
  - {at: 12s, op: start, node: billing-1}
until: 40s
