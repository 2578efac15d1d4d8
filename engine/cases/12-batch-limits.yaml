title: A batch goes to one queue, and has its limits
topics: [{name: orders, queues: 4}, {name: refunds, queues: 1}]
producers: [shop]
groups:
  - {name: billing, subscribe: {orders: "*"}}
script:
  - {at: 0s, op: send, topic: orders, key: "small-{n}", batch: 3}
  - {at: 1s, op: send, topic: orders, key: "delayed-{n}", batch: [{tag: now}, {delayLevel: 2}, {tag: now}]}
  - {at: 2s, op: send, key: "mixed-{n}", batch: [{topic: orders}, {topic: refunds}]}
  - {at: 3s, op: send, topic: orders, key: "large-{n}", bodySize: 1MiB, batch: 5}
until: 30s
expect:
  - {producer: shop, ok: 3, failed: 10}
  - {topic: orders, stored: 3}
  - {topic: refunds, stored: 0}
