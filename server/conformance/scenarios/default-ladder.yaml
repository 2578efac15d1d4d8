#: covers: [C8, retry/first-retry, retry/behind, poison-message/concurrent, RETRY-1, RETRY-3, RETRY-12]
title: The first four retries at their default waits
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, handler: {rules: [{when: "KEYS = 'order-1'", then: throw}]}}]
script:
  - {at: 10s, op: send, key: order-1}
  - {at: 12s, op: send, key: order-2}
until: 245s
