topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: billing
    subscribe: orders
    maxReconsumeTimes: 1
    handler: {effect: charged, rules: [{when: "TAGS = 'pay'", then: fail}]}
