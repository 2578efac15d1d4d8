title: A handler asks for a retry, and the message never returns
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: cache
    subscribe: {orders: "*"}
    messageModel: BROADCASTING
    members:
      - {name: cache-1, handler: {rules: [{then: fail}]}}
      - cache-2
script:
  - {at: 0s, op: send, key: order-1}
until: 5h
expect:
  - {member: cache-1, deliveries: 1, done: 0}
  - {member: cache-2, deliveries: 1, done: 1}
  - {group: cache, dropped: 1, retrying: 0, dead: 0, lag: 0}
