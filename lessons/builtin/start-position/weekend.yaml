title: A group that stays away too long
brokers:
  - {name: broker-a, mappedFileSizeCommitLog: 4096}
topics:
  - {name: orders, queues: 1}
producers: [shop]
groups:
  - name: shipping
    subscribe: {orders: "*"}
    handler: {takes: 200ms, effect: shipped}
script:
  - {at: 0s, op: send, key: order-1, tag: pay, bodySize: 100}
  - {at: 1s, op: stop, node: shipping-1}
