#: covers: [C19, CONS-6]
title: A member reports its old offset on a topic that was made again, before its held pull is answered
topics: [{name: rates, queues: 1}]
groups: [{name: quotes, subscribe: rates}]
script:
  - {at: 10s, op: send, key: "old-{n}", count: 10}
  - {at: 16s, op: remove, topic: rates}
  - {at: 17s, op: add, topic: rates, queues: 1}
  - {at: 18s, op: send, key: "new-{n}", count: 3}
until: 24s
