title: One group, two brokers
brokers: [broker-a, broker-b]
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 300ms, rules: [{when: "reconsumeTimes = 0", then: fail}]}
    members: [billing-1, billing-2]
