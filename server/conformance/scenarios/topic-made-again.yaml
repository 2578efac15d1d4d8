#: covers: [C19, PULL-4]
title: A topic is deleted and made again under a running member, which is moved past its first messages
topics: [{name: rates, queues: 1}]
groups: [{name: quotes, subscribe: rates}]
script:
  - {at: 10s, op: send, key: "old-{n}", count: 10}
  - {at: 17s, op: remove, topic: rates}
  - {at: 18s, op: add, topic: rates, queues: 1}
  - {at: 19s, op: send, key: "new-{n}", count: 3}
  - {at: 45s, op: send, key: later}
until: 58s
