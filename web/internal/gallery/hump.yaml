title: More threads, less throughput
topics: [{name: orders, queues: 4}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    consumeThreadMin: 4
    handler: {dbCalls: 1}
app: {dbCallTakes: 50ms, dbCapacity: 16}
script:
  - {at: 0s, op: send, key: "order-{n}", count: 1000, batch: 100}
until: 5m
expect:
  - {group: billing, done: 1000}
