#: covers: [hung-handler/sweep, CONS-9, CONS-10]
title: The client sends a hung call back at its second sweep
topics: [{name: orders, queues: 1}]
groups:
  - {name: billing, subscribe: orders, consumeTimeout: 1, handler: {rules: [{when: "KEYS = 'order-1' AND reconsumeTimes = 0", then: hang}]}}
script:
  - {at: 10s, op: send, key: "order-{n}", count: 2}
until: 160s
