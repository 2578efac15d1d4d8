#: covers: [finding-messages/keys, finding-messages/consumed, finding-messages/collision, STORE-5, STORE-6, TRACK-2, TRACK-5, TRACK-6, TRACK-7]
title: Lookups by key, and what they say of the group
topics: [{name: orders, queues: 1}]
groups:
  - name: billing
    subscribe: {orders: pay}
    handler: {rules: [{when: "KEYS = 'dead'", then: dead-letter}, {when: "KEYS = 'hung'", then: hang}]}
script:
  - {at: 10s, op: send, key: order-Aa, tag: pay, body: order-1 paid}
  - {at: 10s, op: send, key: order-BB, tag: create}
  - {at: 10s, op: send, key: dead, tag: pay}
  - {at: 10s, op: send, key: hung, tag: pay}
  - {at: 25s, op: find, topic: orders, key: order-1}
  - {at: 27s, op: find, topic: orders, key: order-Aa}
  - {at: 29s, op: find, topic: orders, key: order-BB}
  - {at: 31s, op: find, topic: orders, key: dead}
  - {at: 33s, op: find, topic: orders, key: hung}
  - {at: 35s, op: stop, node: billing-1}
  - {at: 38s, op: find, topic: orders, key: dead}
until: 42s
