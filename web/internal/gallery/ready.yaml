title: A payment that keeps failing
topics:
  - {name: orders, queues: 4}
producers:
  - {name: shop}
groups:
  - name: billing
    subscribe: {orders: "*"}
    maxReconsumeTimes: 3
    handler:
      takes: 200ms
      rules:
        - {when: "TAGS = 'pay'", then: fail}
    members: [billing-1, billing-2]
script:
  - {at: 0s, op: send, topic: orders, key: "order-{n}", tag: create, count: 5}
