#: covers: [send-ok/role, STATUS-1, HA-3, AUTO-2]
#: also49: {covers: [send-ok/older, STATUS-4]}
title: A SYNC_MASTER with no slave, and with no topic creation
brokers: [{name: broker-a, brokerRole: SYNC_MASTER, flushDiskType: SYNC_FLUSH, autoCreateTopicEnable: false}]
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders}]
script:
  - {at: 10s, op: send, key: order-1}
  - {at: 12s, op: send, key: unknown, topic: refunds}
until: 25s
