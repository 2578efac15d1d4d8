title: When it keeps failing
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: billing
    subscribe: orders
    maxReconsumeTimes: 2
    handler: {takes: 500ms, rules: [{then: fail}]}
script:
  - {op: send, key: order-1, tag: pay}
until: 1m
expect:
  - {group: billing, deliveries: 3, dead: 1}
view:
  show: [producers, queues, schedule, retry, dlq, groups]
  captions:
    - at: 0s
      text: This payment will **fail every time** that billing handles it.
      zh: 这笔支付，billing **每次处理都会失败**。
    - at: 510ms
      text: billing sends it back. The broker holds a **copy for 10 seconds**, and then puts that in the group's `%RETRY%` topic.
      zh: billing 把它发回。Broker 把**副本保留 10 秒**，再放进该组的 `%RETRY%` Topic。
    - at: 11020ms
      text: It fails again, and the wait grows to **30 seconds**. This is the last retry that `maxReconsumeTimes` 2 allows.
      zh: 再次失败，等待时间变为 **30 秒**。`maxReconsumeTimes` 为 2，这是最后一次重试。
    - at: 41600ms
      text: After three failures it is a **dead letter**. billing will not see it again unless somebody resends it.
      zh: 三次失败之后，它成了**死信**。除非有人重新发送，billing 不会再收到它。
