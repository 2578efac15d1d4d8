# Every kind of send, listener and rule, and text that would break out of a literal or a comment.
# The tests of both real clients run its programs, and wait for each line of everything.txt.
brokers: [{name: broker-a, enablePropertyFilter: true}]
topics:
  - {name: orders, queues: 2}
  - {name: steps, queues: 3}
producers:
  - {name: shop, sendMsgTimeout: 20s, sendMsgMaxTimeoutPerRequest: 19s, retryTimesWhenSendFailed: 1, retryTimesWhenSendAsyncFailed: 1}
  - {name: 仓库, retryAnotherBrokerWhenNotStoreOK: true, sendLatencyFaultEnable: true, sendMsgTimeout: 20s}
groups:
  - name: billing
    subscribe: {orders: "pay || refund"}
    consumeFromWhere: CONSUME_FROM_FIRST_OFFSET
    maxReconsumeTimes: 3
    consumeThreadMin: 32
    handler:
      takes: 5ms
      rules:
        - {when: "KEYS = 'poison'", then: dead-letter}
        - {when: "note IN ('*/', '\\u000a', 'a\nb')", then: fail}
        - {when: "TAGS = 'refund' AND reconsumeTimes < 1", then: throw, delayLevelWhenNextConsume: 1}
        - {when: "amount < 0 OR KEYS = 'stuck'", then: hang}
        - {when: "KEYS = 'noise'", then: skip}
        - {when: "KEYS = 'half'", ackIndex: 0}
  - name: big-spenders
    subscribe: {orders: {sql: "amount > 100"}}
    consumeFromWhere: CONSUME_FROM_FIRST_OFFSET
    allocateMessageQueueStrategy: AVG_BY_CIRCLE
    consumeMessageBatchMaxSize: 2
    pullBatchSize: 16
    pullThresholdForQueue: 500
    pullThresholdSizeForQueue: 50
    consumeConcurrentlyMaxSpan: 1000
    consumeTimeout: 5m
    awaitTerminationMillisWhenShutdown: 100ms
    handler: {takes: 10ms, perMessage: 1ms, rules: [{when: "1 = 2", then: skip}]}
  - name: shipping
    subscribe: {steps: "*"}
    consumeFromWhere: CONSUME_FROM_FIRST_OFFSET
    listener: orderly
    suspendCurrentQueueTimeMillis: 50ms
    handler: {rules: [{when: "TAGS = 'pay' AND reconsumeTimes = 0", then: fail}]}
  - name: caches
    subscribe: {orders: price}
    messageModel: BROADCASTING
    consumeFromWhere: CONSUME_FROM_FIRST_OFFSET
    members: [cache-1, cache-2, {name: cache-3, handler: {rules: [{then: fail}]}}]
script:
  - {at: 0s, op: send, topic: orders, key: "sync-{n}", tag: pay, count: 2, properties: {amount: "{n}00"}}
  - {at: 0s, op: send, topic: orders, key: async, tag: pay, mode: async, queue: 1}
  - {at: 0s, op: send, topic: orders, key: oneway, tag: pay, mode: oneway, shardingKey: 7}
  - {at: 0s, op: send, topic: orders, key: "batch-{n}", tag: pay, batch: 2, shardingKey: lot}
  - {at: 0s, op: send, topic: orders, key: large, tag: pay, bodySize: 8KiB}
  - {at: 0s, op: send, topic: orders, key: level, tag: pay, delayLevel: 1}
  - {at: 0s, op: send, topic: orders, key: timer, tag: pay, delay: 1s}
  - {at: 0s, op: send, topic: orders, key: committed, tag: pay, transaction: commit}
  - {at: 0s, op: send, topic: orders, key: rolled-back, tag: pay, transaction: {local: rollback, checks: [unknown, rollback]}}
  - {at: 0s, op: send, topic: orders, key: poison, tag: pay, body: body of the poison}
  - {at: 0s, op: send, topic: orders, key: second-try, tag: refund}
  - {at: 0s, op: send, topic: orders, key: new-price, tag: price}
  - {at: 0s, op: send, topic: orders, key: '"\u0022);%s*/`订单😀\', tag: pay, body: "a\nb\r\t\0 strconv.Itoa {\n}"}
  - {at: 0s, op: send-orders, producer: 仓库, topic: steps, byKey: true}
