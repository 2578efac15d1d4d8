#: covers: [C10, delay/parked, delay/level, DELAY-1, DELAY-2, DELAY-5]
#: also49: {covers: [DELAY-1]}
title: A level is a place in the table, and one past its end is the last
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 2}]
groups: [{name: closer, subscribe: orders}]
script:
  - {at: 10s, op: send, key: level-0, delayLevel: 0}
  - {at: 10s, op: send, key: level-15, delayLevel: 15}
  - {at: 10s, op: send, key: level-16, delayLevel: 16}
  - {at: 10s, op: send, key: level-1000, delayLevel: 1000}
until: 35s
