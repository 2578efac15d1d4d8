title: Everything that draws on the seed or on floating point, for comparing hosts
seed: 7
brokers: [{name: broker-a, enablePropertyFilter: true}, {name: broker-b, enablePropertyFilter: true, slave: true}]
topics: [{name: orders, queues: 2}]
producers: [{name: shop, outbox: database, outboxEvery: 5s}]
groups:
  - name: billing
    subscribe: {orders: {sql: "amount IS NULL OR amount > 2.5"}}
    handler: {takes: 10ms..900ms, dbCalls: 2, effect: charged, guard: check-then-insert}
    members: [billing-1, billing-2]
script:
  - {at: 0s, op: link, lossPercent: 10}
  - {at: 0s, op: send, key: "订单-{n}", properties: {amount: "{n}.1"}, count: 20, every: 100ms}
  - {at: 1s, op: send-orders, count: 5}
  - {at: 4s, op: kill, node: billing-1}
  - {at: 1m, op: heal}
until: 5m
expect:
  - {group: billing, done: 33, lag: 0}
