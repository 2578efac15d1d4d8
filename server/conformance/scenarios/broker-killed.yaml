#: covers: [send-ok/crash, LOSS-1, SEND-5]
#: portDiffers: [{match: 'while-down #1: code is "10001" in RocketMQ, "14"', why: the port stays open as the name server}]
title: A killed broker has lost nothing when it returns
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, members: [{name: billing-1, stopped: true}]}]
script:
  - {at: 10s, op: send, key: before}
  - {at: 12s, op: kill, node: broker-a}
  - {at: 15s, op: send, key: while-down}
  - {at: 17s, op: start, node: broker-a}
  - {at: 70s, op: start, node: billing-1}
  - {at: 75s, op: send, key: after}
until: 90s
