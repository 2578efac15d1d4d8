#: covers: [HA-3, HA-6, STATUS-1]
#: also49: {covers: [HA-6]}
title: With its master dead, a slave serves pulls by default only in 4.9
brokers: [{name: broker-a, slave: true, brokerRole: SYNC_MASTER, inSyncReplicas: 2}]
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, members: [{name: billing-1, stopped: true}]}]
script:
  - {at: 70s, op: send, key: "order-{n}", count: 2}
  - {at: 75s, op: kill, node: broker-a}
  - {at: 80s, op: start, node: billing-1}
  - {at: 100s, op: send, key: no-master}
until: 110s
