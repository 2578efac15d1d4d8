title: Another broker to try
brokers: [broker-a, broker-b]
topics:
  - {name: orders, queues: 1}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 200ms, effect: charged}
