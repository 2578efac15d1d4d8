title: A group returns after days, and its unread messages are gone
brokers: [{name: broker-a, mappedFileSizeCommitLog: 8000}] # six of these records fill a file
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - {name: billing, subscribe: {orders: "*"}}
script:
  - {at: 0s, op: stop, node: billing-1}
  - {at: 1s, op: send, key: "order-{n}", bodySize: 1100, count: 10}
  - {at: 77h, op: start, node: billing-1}
until: 78h
expect:
  - {group: billing, deliveries: 4, dead: 0, lag: 0}
