title: "每个字段: every op"
seed: -7
rocketmq: 4.9
brokers:
  - {name: broker-a, slave: true, brokerRole: SYNC_MASTER, messageDelayLevel: 1s 90s 2h, fileReservedTime: 1}
  - broker-b
topics:
  - {name: orders, readQueueNums: 8, writeQueueNums: 2, brokers: [broker-a]}
producers:
  - {name: shop, stopped: true, outbox: disk, outboxEvery: 1.5s}
groups:
  - name: billing
    subscribe: {orders: {sql: "amount > 100"}, "%DLQ%billing": "*"}
    handler:
      takes: 10ms..200ms
      dbCalls: 0
      guard: state-machine
      rules:
        - {when: "lag > 5", then: skip}
        - {ackIndex: 0, delayLevelWhenNextConsume: -1, cpu: 0, state: paid}
    members:
      - {name: 账单, subscribe: {}, handler: {}}
  - {name: idle, members: []}
app: {payWithin: 30m, services: [stock, {name: mail, takes: 888.9ms}]}
script:
  - {op: send, key: 010, body: "", properties: {amount: 100.0, "a b": "x\ny"}, queue: "{n}", count: 2, delay: 5s}
  - {op: send, batch: [{key: a}, {bodySize: 4KiB}], transaction: {local: unknown, takes: 1s, checks: [unknown, commit]}}
  - {op: send, batch: true, count: 3, mode: oneway, shardingKey: 7, transaction: {}}
  - {op: send-orders, steps: [create, pay], byKey: true, count: 4, every: 10ms}
  - {at: 1s, op: set, topic: orders, broker: broker-a, perm: 4}
  - {at: 1s, op: add, group: idle, member: idle-1, consumeTimestamp: 0}
  - {at: 2s, op: drop, kind: send-back, reply: true, node: idle-1, count: 2}
  - {at: 2s, op: link, node: shop, peer: namesrv, latency: 50ms, lossPercent: 0}
  - {at: 2s, op: partition, node: broker-a-s}
  - {at: 3s, op: heal}
  - {at: 3s, op: disk-loss, node: broker-a-s}
  - {at: 1m, op: resend, group: billing, message: 1, to: topic}
  - {at: 1m, op: resend-outbox, producer: shop}
  - {at: 1m, op: reset-offset, group: billing, topic: orders, offset: 0}
  - {at: 1m, op: copy-from-slave, broker: broker-a}
  - {at: 1m, op: find, topic: orders, key: 010}
  - {at: 1h, op: order, key: "order-{n}", state: paid, count: 2}
  - {at: 1h, op: checkout}
  - {at: 1d, op: miss-cron}
until: 3d
expect:
  - {member: idle-1, done: "> 0"}
  - {order: order-1, state: paid, lateSeconds: "<> 1"}
