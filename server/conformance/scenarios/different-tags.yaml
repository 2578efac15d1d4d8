#: covers: [C1, SUB-1, SUB-2]
#: also49: {covers: [SUB-2]}
title: Two members of one group ask for different tags, and messages vanish
topics: [{name: orders, queues: 4}]
groups:
  - name: billing
    subscribe: {orders: A}
    members: [billing-1, {name: billing-2, subscribe: {orders: B}}]
script:
  - {at: 25s, op: send, key: "a-{n}", tag: A, count: 4}
  - {at: 25s, op: send, key: "b-{n}", tag: B, count: 4}
until: 80s
