title: A delay level is not a length of time
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - {name: billing, subscribe: {orders: "*"}}
script:
  - {at: 0s, op: send, key: level-0, delayLevel: 0}
  - {at: 0s, op: send, key: level-3, delayLevel: 3}
  - {at: 0s, op: send, key: level-16, delayLevel: 16}
  - {at: 0s, op: send, key: level-1000, delayLevel: 1000}
  - {at: 0s, op: send, key: timer-15m, delay: 900s}
  - {at: 0s, op: send, key: timer-too-far, delay: 259201s}
until: 3h
expect:
  - {producer: shop, ok: 5, failed: 1}
  - {group: billing, done: 5}
