#: covers: [duplicates/rebalance, REBAL-8]
#: also49: {covers: [REBAL-8]}
title: A member joins while a call runs, and that message is handled twice
topics: [{name: orders, queues: 2}]
groups: [{name: billing, subscribe: orders, handler: {takes: 10s}, members: [billing-1, {name: billing-2, stopped: true}]}]
script:
  - {at: 10s, op: send, key: "order-{n}", count: 2}
  - {at: 14s, op: start, node: billing-2}
until: 40s
