title: The flash sale
topics:
  - {name: orders, queues: 1}
producers:
  - {name: shop, outboxEvery: 10s}
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler:
      rules:
        - {when: "TAGS = 'create'", takes: 20s}
        - {when: "TAGS = 'pay'", takes: 5s, effect: charged}
        - {when: "TAGS = 'complete'", takes: 5s}
