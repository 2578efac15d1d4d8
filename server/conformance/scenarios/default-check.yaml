#: covers: [TX-4]
#: tolerance: 32s # a pass every 30 s from each broker's own start asks at 16 to 46 s
title: The first check at its default interval
topics: [{name: orders, queues: 1}]
groups: [{name: points, subscribe: orders}]
script:
  - {at: 10s, op: send, key: order-1, transaction: {local: unknown, checks: [commit]}}
until: 60s
