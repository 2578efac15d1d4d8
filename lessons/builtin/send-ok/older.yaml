title: The same master in RocketMQ 4.9
rocketmq: "4.9"
brokers:
  - {name: broker-a, slave: true, brokerRole: SYNC_MASTER}
topics:
  - {name: orders, queues: 1}
producers: [shop]
script:
  - {at: 0s, op: stop, node: broker-a-s}
