title: The order that nobody paid for
topics: [{name: timeouts, queues: 1}]
producers: [shop]
app: {payWithin: 30m}
groups:
  - name: closer
    subscribe: timeouts
    handler: {takes: 1s, rules: [{when: "orderState = 'unpaid'", state: closed}]}
script:
  - {op: order, key: "order-{n}", count: 2}
  - {op: send, key: "order-{n}", tag: check, delayLevel: 16, count: 2}
  - {at: 12m, op: order, key: order-1, state: paid}
until: 31m
expect:
  - {order: order-1, state: paid}
  - {order: order-2, state: closed}
view:
  show: [producers, queues, schedule, groups, app]
  captions:
    - at: 0s
      text: Two customers order. For each, the shop sends a message with `delayLevel` 16, which is **30 minutes**.
      zh: 两位顾客下单。商店为每张订单发一条 `delayLevel` 为 16 的消息，即延迟 **30 分钟**。
    - at: 10ms
      text: The broker keeps both out of the topic, where **no consumer can see them**.
      zh: Broker 先不把它们放进 Topic，**消费者看不到**。
    - at: 12m10ms
      text: After 12 minutes **order-1 is paid**. Its message goes on waiting all the same.
      zh: 12 分钟后 **order-1 已支付**，它的消息照样继续等待。
    - at: 30m10ms
      text: Time is up. Both messages are delivered, and the handler **looks up each order**.
      zh: 时间到。两条消息都被投递，监听器**逐一查看订单状态**。
    - at: 30m1100ms
      text: order-1 is left alone, and **order-2 is closed**. The message is only a reminder; the database decides.
      zh: order-1 保持不变，**order-2 被关闭**。消息只是提醒，结果以数据库为准。
