#: covers: [sharing-work/retry-queues, SEND-7, RETRY-10, DLQ-1, REBAL-5]
title: Retries and dead letters stay on the broker that had the message
brokers: [broker-a, broker-b]
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, maxReconsumeTimes: 1, handler: {rules: [{then: fail}]}, members: [billing-1, billing-2]}]
script:
  - {at: 10s, op: send, key: "order-{n}", count: 2}
until: 35s
