#: covers: [REBAL-11]
#: tolerance: 30s # the broker scans every 10 s and the heir rebalances every 20 s, each from its own start
title: A member that is cut off keeps its queue for two minutes
topics: [{name: orders, queues: 2}]
groups: [{name: billing, subscribe: orders, members: [billing-1, billing-2]}]
script:
  - {at: 40s, op: partition, node: billing-1}
  - {at: 42s, op: send, key: "order-{n}", count: 2}
until: 210s
