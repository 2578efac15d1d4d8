title: Somebody must answer the check
brokers:
  - {name: broker-a, transactionCheckMax: 3}
topics:
  - {name: orders, queues: 1}
producers:
  - shop
  - {name: shop-2, producerGroup: shop, stopped: true}
groups:
  - name: points
    subscribe: {orders: "*"}
    handler: {takes: 200ms, effect: credited}
