title: Charged twice after each deploy
topics:
  - {name: orders, queues: 1}
producers:
  - {name: shop, outbox: database, outboxEvery: 1s}
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler:
      takes: 500ms
      effect: charged
      rules:
        - {when: "TAGS = 'abroad'", takes: 10s}
