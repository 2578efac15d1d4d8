title: A call that never returns
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler:
      takes: 300ms
      effect: charged
      rules: [{when: "KEYS = 'order-1' AND reconsumeTimes = 0", then: hang}]
