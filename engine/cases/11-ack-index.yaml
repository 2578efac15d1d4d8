title: One failure brings the whole batch back, despite an ack index
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    consumeMessageBatchMaxSize: 20
    handler:
      rules: [{when: "reconsumeTimes = 0", then: fail, ackIndex: 4}]
script:
  - {at: 0s, op: send, key: "order-{n}", batch: 20}
until: 1m
expect:
  - {topic: "%RETRY%billing", stored: 20}
  - {group: billing, deliveries: 40, done: 20}
