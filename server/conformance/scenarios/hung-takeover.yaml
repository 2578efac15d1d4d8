#: covers: [C6, CONS-4, REBAL-10]
#: also49: {covers: [CONS-4]}
title: One call hangs, so a takeover repeats all that came after it
topics: [{name: orders, queues: 1}]
groups:
  - name: billing
    subscribe: orders
    handler: {takes: 1s, rules: [{when: "KEYS = 'order-1'", then: hang}]}
    members: [billing-1, {name: billing-2, stopped: true, handler: {takes: 1s}}]
script:
  - {at: 10s, op: send, key: "order-{n}", count: 10}
  - {at: 25s, op: kill, node: billing-1}
  - {at: 27s, op: start, node: billing-2}
until: 45s
