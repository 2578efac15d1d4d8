#: covers: [C4, poison-message/orderly, ORDER-4, ORDER-5]
#: tolerance: 4s # each of 20 pauses may end another 100 ms late
title: An orderly listener repeats a bad message past any limit, and blocks only its queue
topics: [{name: orders, queues: 2}]
groups:
  - {name: billing, subscribe: orders, listener: orderly, handler: {rules: [{when: "KEYS = 'm0' AND reconsumeTimes < 20", then: fail}]}}
script:
  - {at: 10s, op: send, key: m0, queue: 0}
  - {at: 10s, op: send, key: m1, queue: 0}
  - {at: 10s, op: send, key: m2, queue: 1}
until: 45s
