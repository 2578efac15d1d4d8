title: Once is not promised
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: billing
    subscribe: orders
    handler: {takes: 1s, effect: charged}
    members: [billing-1, billing-2]
script:
  - {op: send, key: order-1, tag: pay}
  - {at: 2s, op: kill, node: billing-1}
until: 20s
expect:
  - {group: billing, duplicates: 1, repeatedEffects: 1}
view:
  show: [producers, queues, offsets, groups, app]
  captions:
    - at: 0s
      text: One payment, and two consumers. The pink bar is the group's **committed offset**, where reading resumes.
      zh: 一笔支付，两个消费者。粉色竖线是消费者组**已提交的位点**，也就是下次从哪里开始读。
    - at: 1100ms
      text: billing-1 has charged the customer. But **the bar has not moved**; the next report is seconds away.
      zh: billing-1 已经扣款，但**竖线还没有动**：要过几秒才会上报位点。
    - at: 2s
      text: billing-1 is **killed** before it reports.
      zh: billing-1 在上报之前被**杀掉**。
    - at: 2520ms
      text: billing-2 takes over the queue. It **starts from the bar**, so it gets the same payment.
      zh: billing-2 接手队列，**从竖线处开始读**，于是又读到这笔支付。
    - at: 3600ms
      text: The customer is **charged twice**. Delivery is at least once, so a handler must be idempotent.
      zh: 顾客被**扣了两次款**。投递语义是“至少一次”，所以监听器必须幂等。
