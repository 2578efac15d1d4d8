topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - {name: billing, subscribe: orders, members: [{name: billing-1, stopped: true}]}
script:
  - {op: send, key: "order-{n}", count: 10, every: 1s}
