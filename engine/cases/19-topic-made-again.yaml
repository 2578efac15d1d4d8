title: A topic is deleted and made again under a running consumer
topics: [{name: rates, queues: 1}]
producers: [shop]
groups:
  - {name: quotes, subscribe: {rates: "*"}}
script:
  - {at: 0s, op: send, key: "old-{n}", count: 10}
  - {at: 31s, op: remove, topic: rates}
  - {at: 32s, op: add, topic: rates, queues: 1}
  - {at: 33s, op: send, key: "new-{n}", count: 3}
until: 3m
expect:
  - {group: quotes, done: 10, lag: 0}
