#: covers: [hung-handler/restart, REBAL-9]
title: A restart repeats a hung call and what succeeded behind it
topics: [{name: orders, queues: 1}]
groups:
  - name: billing
    subscribe: orders
    handler: {takes: 1s, rules: [{when: "KEYS = 'order-1'", then: hang}]}
script:
  - {at: 10s, op: send, key: "order-{n}", count: 4}
  - {at: 19s, op: set, group: billing, handler: {takes: 1s}}
  - {at: 20s, op: restart, node: billing-1}
until: 40s
