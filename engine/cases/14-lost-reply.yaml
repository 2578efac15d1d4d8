title: A send times out although the message was stored
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {effect: charged}
script:
  - {at: 0s, op: drop, kind: send, reply: true}
  - {at: 0s, op: send, key: order-1}
  - {at: 5s, op: send, key: order-1}
until: 30s
expect:
  - {producer: shop, ok: 1, failed: 1}
  - {topic: orders, stored: 2}
  - {group: billing, deliveries: 2, repeatedEffects: 1}
