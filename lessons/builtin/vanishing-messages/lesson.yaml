version: 1
order: 21
part: on-call
minutes: 6
show: [producers, queues, groups, tallies, handler, members, add-member, add, settings, transport, why, find, app, journey]
steps:
  - id: stop-the-loss # SUB-1, SUB-2
    skip: 1m
    actions:
      # The pause lets a heartbeat carry a changed subscription to the broker.
      - id: next
        do:
          - &a {at: 1s, op: send, key: order-5, tag: pay}
          - &b {at: 1s, op: send, key: order-6, tag: pay}
          - &c {at: 1s, op: send, key: order-7, tag: refund}
          - &d {at: 1s, op: send, key: order-8, tag: refund}
    goals:
      - id: booked
        when:
          - {order: order-5, effects: ">= 1"}
          - {order: order-6, effects: ">= 1"}
          - {order: order-7, effects: ">= 1"}
          - {order: order-8, effects: ">= 1"}
    solution:
      - {op: set, group: billing, subscribe: {orders: "pay || refund"}}
      - {op: set, node: billing-2, subscribe: {orders: "pay || refund"}}
      - *a
      - *b
      - *c
      - *d
    wrong:
      - {id: no-traffic, do: [{op: stop, node: shop}]}
      - {id: restart, do: [{op: restart, node: billing-1}, *a, *b, *c, *d]}
      - {id: stop-the-new-member, do: [{op: stop, node: billing-2}, *a, *b, *c, *d]}
      - {id: more-members, do: [{op: add, group: billing, member: billing-3}, *a, *b, *c, *d]}
      - {id: drop-refunds, do: [{op: set, node: billing-2, subscribe: {orders: pay}}, *a, *b, *c, *d]}

  - id: recover # STORE-9, CONS-5
    scenario: scenario.yaml
    setup:
      - {at: 1m, op: set, group: billing, subscribe: {orders: "pay || refund"}}
      - {at: 1m, op: set, node: billing-2, subscribe: {orders: "pay || refund"}}
    skip: 2m
    goals:
      - id: booked
        when:
          - {order: order-1, effects: ">= 1"}
          - {order: order-2, effects: ">= 1"}
          - {order: order-3, effects: ">= 1"}
          - {group: billing, lag: 0}
    keep:
      - {id: once, when: [{group: billing, repeatedEffects: 0}, {order: order-4, effects: 0}]}
    solution:
      - &rewind {op: reset-offset, group: billing, topic: orders, to: first}
    wrong:
      - {id: unguarded, do: [{op: set, group: billing, handler: {takes: 200ms, effect: booked}}, *rewind]}
      - {id: restart, do: [{op: set, group: billing, consumeFromWhere: CONSUME_FROM_FIRST_OFFSET}, {op: restart, node: billing-1}, {op: restart, node: billing-2}]}
      - {id: book-nothing, do: [{op: set, group: billing, handler: {rules: [{then: skip}]}}, *rewind]}
