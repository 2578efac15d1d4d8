title: Closing an unpaid order
topics: [{name: timeouts, queues: 1}]
producers: [shop]
groups:
  - name: closer
    subscribe: {timeouts: "*"}
    handler: {takes: 100ms, rules: [{when: "orderState = 'unpaid'", state: closed}]}
