title: A queue that nobody reads
topics:
  - {name: orders, queues: 2}
producers: [shop]
groups:
  - name: shipping
    subscribe: {orders: "*"}
    handler: {takes: 200ms, effect: shipped}
    members:
      - {name: shipping-1, clientId: 172.17.0.1@shipping}
      - {name: shipping-2, clientId: 172.17.0.1@shipping}
script:
  - {at: 0s, op: send, key: "order-{n}", tag: ship, count: 4, queue: 1}
