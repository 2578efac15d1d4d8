title: Dead letters exist, and nothing sends them back
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    maxReconsumeTimes: 0
    handler: {rules: [{then: fail}]}
  - name: support
    subscribe: {"%DLQ%billing": "*"}
    members: [{name: support-1, stopped: true}]
script:
  - {at: 0s, op: send, key: order-1}
  - {at: 60s, op: start, node: support-1}
until: 5h
expect:
  - {group: billing, deliveries: 1, dead: 1}
  - {group: support, done: 1}
