title: twice.send-retry.reply-lost
producers: [{name: p, sendMsgMaxTimeoutPerRequest: 1s}]
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: drop, kind: send, reply: true}
  - {at: 0s, op: send, key: k}
until: 9s
---
title: twice.send-retry
producers: [{name: p, sendMsgMaxTimeoutPerRequest: 500ms}]
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: link, node: p, latency: 600ms}
  - {at: 0s, op: send, key: k}
  - {at: 900ms, op: heal}
until: 9s
---
title: twice.not-store-ok
brokers: [{name: broker-a, flushDiskType: SYNC_FLUSH, syncFlushTimeout: 500ms, diskLatency: 1s}]
producers: [{name: p, retryAnotherBrokerWhenNotStoreOK: true}]
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: send, key: k}
until: 1m
---
title: twice.outbox
producers: [{name: p, outbox: database, outboxEvery: 10s}]
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: drop, kind: send, reply: true}
  - {at: 0s, op: send, key: k}
until: 30s
---
title: twice.same-key guard.none | repeated-effect
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {effect: charged}}]
script:
  - {at: 0s, op: send, key: k, count: 2}
until: 9s
---
title: twice.send-retry.reply-lost guard.held
producers: [{name: p, sendMsgMaxTimeoutPerRequest: 1s}]
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {effect: charged, guard: msgId}}]
script:
  - {at: 0s, op: drop, kind: send, reply: true}
  - {at: 0s, op: send, key: k}
until: 9s
---
title: twice.app-resend guard.msgId | repeated-effect
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {effect: charged, guard: msgId}}]
script:
  - {at: 0s, op: drop, kind: send, reply: true}
  - {at: 0s, op: send, key: k}
  - {at: 5s, op: send, key: k}
until: 9s
---
title: twice.send-retry.reply-lost guard.race | repeated-effect
producers: [{name: p, sendMsgMaxTimeoutPerRequest: 1s}]
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {effect: charged, guard: check-then-insert, takes: 2s}}]
script:
  - {at: 0s, op: drop, kind: send, reply: true}
  - {at: 0s, op: send, key: k}
until: 9s
---
title: twice.send-retry.reply-lost guard.blind | repeated-effect
producers: [{name: p, sendMsgMaxTimeoutPerRequest: 1s}]
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {effect: charged, guard: atomic-insert, guardKey: orderId}}]
script:
  - {at: 0s, op: drop, kind: send, reply: true}
  - {at: 0s, op: send, key: k}
until: 9s
---
title: twice.kill
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, members: [a, {name: b, stopped: true}]}]
script:
  - {at: 0s, op: send, key: k}
  - {at: 1s, op: kill, node: a}
  - {at: 1s, op: start, node: b}
until: 9s
---
title: twice.kill.busy
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {takes: 2s}, members: [a, {name: b, stopped: true}]}]
script:
  - {at: 0s, op: send, key: k}
  - {at: 1s, op: kill, node: a}
  - {at: 1s, op: start, node: b}
until: 9s
---
title: twice.stop.busy
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {takes: 2s}}]
script:
  - {at: 0s, op: send, key: k}
  - {at: 1s, op: restart, node: g-1}
until: 9s
---
title: twice.report-lost
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, members: [a, {name: b, stopped: true}]}]
script:
  - {at: 0s, op: drop, kind: offset}
  - {at: 0s, op: send, key: k}
  - {at: 6s, op: kill, node: a}
  - {at: 6s, op: start, node: b}
until: 9s
---
title: twice.report-lost
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: send, key: k}
  - {at: 1s, op: partition, node: g-1}
  - {at: 2s, op: stop, node: g-1}
  - {at: 3s, op: heal}
  - {at: 3s, op: start, node: g-1}
until: 3m
---
title: twice.stop
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: send, key: k}
  - {at: 1s, op: stop, node: broker-a}
  - {at: 2s, op: stop, node: g-1}
  - {at: 3s, op: start, node: broker-a}
  - {at: 4s, op: start, node: g-1}
until: 30s
---
title: twice.stale-report
topics: [{name: t, queues: 2}, {name: u}]
groups: [{name: g, subscribe: {t: "*"}, members: [a, b]}]
script:
  - {at: 0s, op: send, topic: t, key: first, queue: 1}
  - {at: 7s, op: partition, node: b}
  - {at: 8s, op: send, topic: t, key: k, queue: 1}
  - {at: 170s, op: stop, node: a}
  - {at: 171s, op: heal}
  - {at: 171s, op: set, node: b, subscribe: {u: '*'}}
  - {at: 200s, op: start, node: a}
  - {at: 200s, op: stop, node: b}
until: 5m
---
title: twice.rebalance.busy
topics: [{name: t, queues: 2}]
groups: [{name: g, subscribe: {t: "*"}, handler: {takes: 5s}, members: [a, {name: b, stopped: true}]}]
script:
  - {at: 0s, op: send, key: k, queue: 1}
  - {at: 1s, op: start, node: b}
until: 30s
---
title: twice.rebalance
topics: [{name: t, queues: 2}]
groups: [{name: g, subscribe: {t: "*"}, members: [a, {name: b, stopped: true}]}]
script:
  - {at: 0s, op: send, key: k, queue: 1}
  - {at: 1s, op: link, node: a, latency: 700ms}
  - {at: 1s, op: start, node: b}
until: 30s
---
title: twice.slow-head
topics: [{name: t, queues: 2}]
groups: [{name: g, subscribe: {t: "*"}, handler: {rules: [{when: "KEYS = 'head'", takes: 9s}]}, members: [a, {name: b, stopped: true}]}]
script:
  - {at: 0s, op: send, key: head, queue: 1}
  - {at: 0s, op: send, key: k, queue: 1}
  - {at: 2s, op: start, node: b}
until: 1m
---
title: twice.offset-fell-back
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: send, key: k}
  - {at: 1s, op: stop, node: g-1}
  - {at: 2s, op: kill, node: broker-a}
  - {at: 3s, op: start, node: broker-a}
  - {at: 4s, op: start, node: g-1}
until: 1m
---
title: twice.evicted
topics: [{name: t, queues: 2}]
groups: [{name: g, subscribe: {t: "*"}, members: [a, b]}]
script:
  - {at: 0s, op: send, key: k}
  - {at: 1s, op: partition, node: a}
until: 4m
---
title: twice.client-id | client-id unowned.client-id
topics: [{name: t, queues: 2}]
groups: [{name: g, subscribe: {t: "*"}, members: [{name: a, clientId: x}, {name: b, clientId: x}]}]
script:
  - {at: 0s, op: send, key: k}
until: 9s
---
title: twice.reset
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: send, key: k}
  - {at: 10s, op: reset-offset, group: g, topic: t, to: first}
until: 30s
---
title: twice.resend
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, maxReconsumeTimes: 0, handler: {rules: [{then: fail}]}}]
script:
  - {at: 0s, op: send, key: k}
  - {at: 5s, op: set, group: g, handler: {takes: 1ms}}
  - {at: 6s, op: resend, group: g}
until: 30s
---
title: twice.retry
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {rules: [{when: "reconsumeTimes = 0", then: fail}]}}]
script:
  - {at: 0s, op: send, key: k}
until: 30s
---
title: twice.retry.in-place
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, listener: orderly, handler: {rules: [{when: "reconsumeTimes = 0", then: fail}]}}]
script:
  - {at: 0s, op: send, key: k}
until: 30s
---
title: twice.retry.ack-index
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, consumeMessageBatchMaxSize: 2, handler: {rules: [{when: "reconsumeTimes = 0", ackIndex: 0}]}}]
script:
  - {at: 0s, op: send, batch: [{key: first}, {key: k}]}
until: 30s
---
title: twice.consume-timeout
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, consumeTimeout: 1m, handler: {rules: [{when: "reconsumeTimes = 0", takes: 3m}]}}]
script:
  - {at: 0s, op: send, key: k}
until: 5m
---
title: twice.retry twice.send-back
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {rules: [{when: "reconsumeTimes = 0", then: fail}]}}]
script:
  - {at: 0s, op: drop, kind: send-back, reply: true}
  - {at: 0s, op: send, key: k}
until: 1m
---
title: twice.delay-progress
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: send, key: k, delayLevel: 1}
  - {at: 7s, op: kill, node: broker-a}
  - {at: 8s, op: start, node: broker-a}
until: 1m
---
title: twice.commit
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: send, key: k, transaction: {local: commit, takes: 40s, checks: [commit]}}
until: 1m
---
title: twice.broadcast guard.none | repeated-effect
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, messageModel: BROADCASTING, members: [a, b], handler: {effect: charged}}]
script:
  - {at: 0s, op: send, key: k}
until: 9s
---
title: twice.groups
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {effect: charged}}, {name: h, subscribe: {t: "*"}, handler: {effect: charged}}]
script:
  - {at: 0s, op: send, key: k}
until: 9s
---
title: twice.forgotten
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: send, key: k}
  - {at: 1s, op: send, key: other, count: 2500}
  - {at: 20s, op: reset-offset, group: g, topic: t, to: first}
until: 1m
---
title: order.concurrent
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {rules: [{when: "TAGS = 'create'", takes: 3s}]}}]
script:
  - {at: 0s, op: send, key: k, tag: create}
  - {at: 0s, op: send, key: k, tag: pay}
until: 9s
---
title: order.queues.chosen
topics: [{name: t, queues: 2}]
groups: [{name: g, subscribe: {t: "*"}, listener: orderly, handler: {rules: [{when: "TAGS = 'create'", takes: 3s}]}}]
script:
  - {at: 0s, op: send, key: k, tag: create, shardingKey: 0}
  - {at: 0s, op: send, key: k, tag: pay, shardingKey: 1}
until: 9s
---
title: order.resize
topics: [{name: t, queues: 2}]
groups: [{name: g, subscribe: {t: "*"}, listener: orderly, handler: {rules: [{when: "TAGS = 'create'", takes: 1m}]}}]
script:
  - {at: 0s, op: set, topic: t, queues: 4}
  - {at: 0s, op: send, key: k, tag: create, shardingKey: 2}
  - {at: 45s, op: send, key: k, tag: pay, shardingKey: 2}
until: 2m
---
title: twice.retry order.retry
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {rules: [{when: "TAGS = 'create' AND reconsumeTimes = 0", then: fail}]}}]
script:
  - {at: 0s, op: send, key: k, tag: create}
  - {at: 0s, op: send, key: k, tag: pay}
until: 30s
---
title: order.async
brokers: [{name: broker-a}, {name: broker-b}]
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: link, node: broker-a, latency: 1s}
  - {at: 0s, op: send, key: k, tag: create, mode: async}
  - {at: 0s, op: send, key: k, tag: pay, mode: async}
until: 9s
---
title: twice.kill.busy twice.slow-head order.takeover
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}, handler: {rules: [{when: "TAGS = 'create'", takes: 3s}]}, members: [a, {name: b, stopped: true}]}]
script:
  - {at: 0s, op: send, key: k, tag: create}
  - {at: 0s, op: send, key: k, tag: pay}
  - {at: 1s, op: kill, node: a}
  - {at: 1s, op: start, node: b}
until: 30s
---
title: order.producers
producers: [p, q]
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: link, node: p, latency: 1s}
  - {at: 0s, op: send, key: k, tag: create, producer: p}
  - {at: 0s, op: send, key: k, tag: pay, producer: q}
until: 9s
---
title: order.outbox
producers: [{name: p, outbox: database, outboxEvery: 10s}]
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: drop, kind: send}
  - {at: 0s, op: send, key: k, tag: create}
  - {at: 0s, op: send, key: k, tag: pay}
until: 30s
---
title: order.held-back
topics: [{name: t, queues: 1}]
groups: [{name: g, subscribe: {t: "*"}}]
script:
  - {at: 0s, op: send, key: k, tag: create, delayLevel: 1}
  - {at: 0s, op: send, key: k, tag: pay}
until: 9s
