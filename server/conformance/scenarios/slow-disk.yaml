#: covers: [send-ok/slow-disk, STATUS-2, HA-2]
#: also49: {covers: [HA-2]}
title: A flush outlasts its timeout, and the message is stored all the same
brokers: [{name: broker-a, flushDiskType: SYNC_FLUSH, diskLatency: 8s}]
topics: [{name: orders, queues: 1}]
producers: [{name: shop, sendMsgTimeout: 10s}]
groups: [{name: billing, subscribe: orders}]
script:
  - {at: 20s, op: send, key: order-1}
until: 40s
