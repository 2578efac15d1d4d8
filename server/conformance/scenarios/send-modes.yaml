#: covers: [send-modes/sync, send-modes/async, SEND-1]
title: Over a slow link, sync sends take turns and async ones do not
topics: [{name: sync, queues: 1}, {name: async, queues: 1}, {name: oneway, queues: 1}]
script:
  - {at: 9s, op: link, node: producer-1, peer: broker-a, latency: 1s}
  - {at: 10s, op: send, topic: sync, key: "sync-{n}", count: 3}
  - {at: 20s, op: send, topic: async, key: "async-{n}", mode: async, count: 3, every: 400ms}
  - {at: 25s, op: send, topic: oneway, key: "oneway-{n}", mode: oneway, count: 3, every: 400ms}
until: 30s
