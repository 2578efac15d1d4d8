title: The consumer starts before the topic exists, and misses the first message
producers: [shop]
groups:
  - name: cache
    subscribe: {orders: "*"}
    messageModel: BROADCASTING
script:
  - {at: 5s, op: send, topic: orders, key: m0}
  - {at: 70s, op: send, topic: orders, key: m1}
until: 2m
expect:
  - {group: cache, deliveries: 1}
