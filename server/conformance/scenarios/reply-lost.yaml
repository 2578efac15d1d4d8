#: covers: [C14, send-failures/no-reply, idempotence/msg-id, SEND-2, STORE-7]
#: also49: {covers: [SEND-2]}
title: A send times out although it was stored, and sending again makes a second msgId
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders}]
script:
  - {at: 10s, op: drop, kind: send, reply: true, node: producer-1}
  - {at: 10s, op: send, key: order-1}
  - {at: 18s, op: send, key: order-1}
until: 30s
