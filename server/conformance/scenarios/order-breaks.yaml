#: covers: [C5, order-breaks/two-queues, order-breaks/one-queue, order-breaks/orderly, order-by-key/selector, CONS-2, ORDER-1]
#: also49: {covers: [ORDER-1]}
title: Only one queue and an orderly listener together keep the order
topics: [{name: two, queues: 2}, {name: one, queues: 1}]
groups:
  - {name: two-orderly, subscribe: two, listener: orderly, handler: {takes: 1s, rules: [{when: "TAGS = 'create'", takes: 5s}]}}
  - {name: one-concurrent, subscribe: one, handler: {takes: 1s, rules: [{when: "TAGS = 'create'", takes: 5s}]}}
  - {name: one-orderly, subscribe: one, listener: orderly, handler: {takes: 1s, rules: [{when: "TAGS = 'create'", takes: 5s}]}}
script:
  - {at: 10s, op: send, topic: two, key: two-create, tag: create}
  - {at: 10s, op: send, topic: two, key: two-pay, tag: pay}
  - {at: 10s, op: send, topic: one, key: one-create, tag: create}
  - {at: 10s, op: send, topic: one, key: one-pay, tag: pay}
until: 30s
