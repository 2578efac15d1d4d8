#: covers: [C10, DELAY-1]
title: The first six levels of the default table
topics: [{name: orders, queues: 1}]
groups: [{name: closer, subscribe: orders}]
script:
  - {at: 10s, op: send, key: "level-{n}", delayLevel: "{n}", count: 6}
  - {at: 10s, op: send, key: level-15, delayLevel: 15}
until: 145s
