#: covers: [BCAST-3, ORDER-4]
title: An orderly broadcast listener retries in place, at its own interval
topics: [{name: orders, queues: 1}]
groups:
  - name: cache
    subscribe: orders
    messageModel: BROADCASTING
    listener: orderly
    suspendCurrentQueueTimeMillis: 3s
    handler: {rules: [{when: "KEYS = 'order-1' AND reconsumeTimes < 2", then: throw}]}
script:
  - {at: 10s, op: send, key: "order-{n}", count: 2}
until: 25s
