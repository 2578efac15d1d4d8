title: Messages overtake each other
topics: [{name: orders, queues: 3}]
producers: [shop]
groups:
  - name: shipping
    subscribe: orders
    handler:
      takes: 1s
      rules: [{when: "TAGS = 'create'", takes: 3s}, {when: "TAGS = 'ship'", takes: 1500ms}]
script:
  - {op: send, key: order-1, tag: create}
  - {op: send, key: order-1, tag: pay}
  - {op: send, key: order-1, tag: ship}
until: 10s
expect:
  - {group: shipping, done: 3, outOfOrder: 1}
view:
  show: [producers, queues, groups, order]
  captions:
    - at: 0s
      text: The shop sends three messages about one order, **create**, **pay** and **ship**, in that order. Each goes to the next queue.
      zh: 商店按顺序发出同一订单的三条消息：**create**、**pay**、**ship**。每条都发往下一个队列。
    - at: 10ms
      text: The consumer hands each to a thread of its own. **create** is the slow one.
      zh: 消费者把每条消息交给一个线程。**create** 处理得最慢。
    - at: 1600ms
      text: The order is now paid and shipped, and it has **not been created yet**.
      zh: 订单已经支付、已经发货，却**还没有创建**。
    - at: 3100ms
      text: Sent first, finished last. Nothing failed; **an ordinary topic promises no order**.
      zh: 最先发出，最后完成。没有任何故障：**普通消息本来就不保证顺序**。
