#: covers: [SEND-3, SEND-8, SEND-9]
title: A retry goes to the other broker, and a benched one is avoided
brokers: [broker-a, broker-b]
topics: [{name: orders, queues: 2}, {name: refunds, queues: 2}]
producers:
  - {name: shop, sendMsgTimeout: 6s, sendMsgMaxTimeoutPerRequest: 1s}
  - {name: wary, sendMsgTimeout: 6s, sendMsgMaxTimeoutPerRequest: 1s, sendLatencyFaultEnable: true}
script:
  - {at: 10s, op: drop, kind: send, node: shop, count: 2}
  - {at: 10s, op: send, producer: shop, topic: orders, key: "order-{n}", count: 3}
  - {at: 15s, op: drop, kind: send, node: wary}
  - {at: 15s, op: send, producer: wary, topic: refunds, key: "refund-{n}", count: 4}
  - {at: 32s, op: send, producer: wary, topic: refunds, key: "later-{n}", count: 4}
until: 36s
