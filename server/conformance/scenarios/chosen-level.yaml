#: covers: [C9, RETRY-2, RETRY-3, RETRY-4]
title: A listener picks its next level or gives up, and a limit of 0 retries nothing
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups:
  - name: billing
    subscribe: orders
    handler:
      rules:
        - {when: "KEYS = 'poison'", then: dead-letter}
        - {when: "KEYS = 'flaky' AND reconsumeTimes < 2", then: fail, delayLevelWhenNextConsume: 7}
        - {when: "KEYS = 'far' AND reconsumeTimes < 1", then: fail, delayLevelWhenNextConsume: 99}
  - {name: strict, subscribe: orders, maxReconsumeTimes: 0, handler: {rules: [{when: "KEYS = 'plain'", then: fail}]}}
script:
  - {at: 10s, op: send, key: poison}
  - {at: 10s, op: send, key: flaky}
  - {at: 10s, op: send, key: far}
  - {at: 10s, op: send, key: plain}
until: 40s
