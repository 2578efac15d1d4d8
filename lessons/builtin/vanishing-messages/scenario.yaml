title: Messages vanish with lag at zero
topics:
  - {name: orders, queues: 2}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: pay}
    handler: {takes: 200ms, effect: booked, guard: atomic-insert}
    members:
      - billing-1
      - {name: billing-2, subscribe: {orders: refund}}
script:
  - {at: 0s, op: send, key: order-1, tag: pay}
  - {at: 0s, op: send, key: order-2, tag: pay}
  - {at: 0s, op: send, key: order-3, tag: refund}
  - {at: 0s, op: send, key: order-4, tag: refund}
