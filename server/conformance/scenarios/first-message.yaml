#: covers: [first-message/send, first-message/offset, first-message/consume, start-position/young, C2, CONS-8, SEND-7]
#: also49: {covers: [CONS-8]}
title: Messages wait for a group that starts later, and it gets them all
topics: [{name: orders, queues: 4}]
groups: [{name: billing, subscribe: orders, members: [{name: billing-1, stopped: true}]}]
script:
  - {at: 10s, op: send, key: "order-{n}", count: 5}
  - {at: 15s, op: start, node: billing-1}
until: 35s
