#: covers: [send-failures/attempts, send-failures/next-broker, send-modes/oneway, SEND-1, SEND-4, SEND-5, SEND-6, SEND-8, SEND-11, SEND-16]
#: also49: {covers: [SEND-4]}
title: What each kind of send makes of a busy broker
brokers: [{name: broker-a, busy: true}, broker-b]
topics: [{name: alone, queues: 1, brokers: [broker-a]}, {name: both, queues: 1}]
script:
  - {at: 10s, op: send, topic: alone, key: sync}
  - {at: 12s, op: send, topic: alone, key: async, mode: async}
  - {at: 14s, op: send, topic: alone, key: oneway, mode: oneway}
  - {at: 16s, op: send, topic: both, key: moves-on}
  - {at: 18s, op: send, topic: both, key: pinned, shardingKey: "0"}
until: 22s
