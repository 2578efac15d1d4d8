title: A master that should wait for its slave
brokers:
  - {name: broker-a, slave: true, brokerRole: SYNC_MASTER}
topics:
  - {name: orders, queues: 1}
producers:
  - {name: shop, sendMsgTimeout: 10s}
script:
  - {at: 0s, op: stop, node: broker-a-s}
