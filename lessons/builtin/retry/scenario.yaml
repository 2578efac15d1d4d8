title: A payment that keeps failing
topics:
  - {name: orders, queues: 1}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler:
      takes: 200ms
      rules:
        - {when: "TAGS = 'pay'", then: fail, effect: charged}
