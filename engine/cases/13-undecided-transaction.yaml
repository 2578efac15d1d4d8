title: An undecided transaction is given up without notice
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - {name: billing, subscribe: {orders: "*"}}
script:
  - {at: 0s, op: send, key: order-1, transaction: {local: unknown, checks: [unknown]}}
until: 8m
expect:
  - {topic: TRANS_CHECK_MAX_TIME_TOPIC, stored: 1}
  - {group: billing, deliveries: 0}
