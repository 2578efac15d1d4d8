title: Two copies side by side
topics:
  - {name: orders, queues: 1}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 2s, effect: charged, guard: check-then-insert}
    members: [{name: billing-1, stopped: true}]
script:
  - {at: 0s, op: send, key: order-1, tag: pay, count: 2}
