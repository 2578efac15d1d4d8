#: covers: [C13, TX-4, TX-5]
#: tolerance: 7s # check passes run every 5 s from the broker's own start
#: also49: {covers: [TX-5]}
title: The third check commits one message, and the second rolls another back
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups: [{name: points, subscribe: orders}]
script:
  - {at: 10s, op: send, key: third, transaction: {local: unknown, checks: [unknown, unknown, commit]}}
  - {at: 10s, op: send, key: second, transaction: {local: unknown, checks: [unknown, rollback]}}
until: 50s
