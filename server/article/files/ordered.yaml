title: One key, one queue, one thread
topics: [{name: orders, queues: 2}]
producers: [shop]
groups:
  - name: shipping
    subscribe: orders
    listener: orderly
    handler:
      takes: 1s
      rules: [{when: "TAGS = 'create' AND KEYS = 'order-1'", takes: 2500ms}]
script:
  - {op: send, key: "order-{n}", shardingKey: "order-{n}", tag: create, count: 2}
  - {op: send, key: "order-{n}", shardingKey: "order-{n}", tag: pay, count: 2}
  - {op: send, key: "order-{n}", shardingKey: "order-{n}", tag: ship, count: 2}
until: 10s
expect:
  - {group: shipping, done: 6, outOfOrder: 0}
view:
  show: [producers, queues, groups, order]
  captions:
    - at: 0s
      text: Two orders this time. The shop **picks the queue by the order's id**, so each order keeps to one queue.
      zh: 这次有两张订单。商店**按订单号选择队列**，同一订单的消息都进同一个队列。
    - at: 20ms
      text: An **orderly** listener takes one message of a queue at a time. The rest wait their turn.
      zh: "**顺序**监听器每个队列一次只处理一条消息，其余的排队等候。"
    - at: 2100ms
      text: order-1 is slow to create, and its pay **waits behind it**. order-2, in the other queue, goes ahead.
      zh: order-1 创建得慢，它的 pay 只能**在后面等**。另一个队列里的 order-2 不受影响。
    - at: 4600ms
      text: The two orders are mixed together, but **each ran create, pay, ship**.
      zh: 两张订单交错完成，但**各自都是 create、pay、ship 的顺序**。
