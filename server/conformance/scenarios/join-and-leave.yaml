#: covers: [sharing-work/share, REBAL-2, REBAL-9, REBAL-10]
#: also49: {covers: [REBAL-2]}
title: Queues move as members join, stop and die
topics: [{name: orders, queues: 4}]
groups: [{name: billing, subscribe: orders, members: [billing-1, {name: billing-2, stopped: true}, {name: billing-3, stopped: true}]}]
script:
  - {at: 10s, op: start, node: billing-2}
  - {at: 16s, op: send, key: "two-{n}", count: 4}
  - {at: 20s, op: stop, node: billing-1}
  - {at: 26s, op: send, key: "alone-{n}", count: 4}
  - {at: 30s, op: start, node: billing-3}
  - {at: 40s, op: kill, node: billing-2}
  - {at: 46s, op: send, key: "heir-{n}", count: 4}
until: 60s
