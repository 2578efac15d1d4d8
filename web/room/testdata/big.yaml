# The big scene: 3 brokers, 16 queues each, 6 groups, 30 members and 100,000 waiting messages.
title: A sale with a backlog
brokers: [{name: broker-a}, {name: broker-b}, {name: broker-c}]
topics:
  - {name: orders, queues: 16}
producers:
  - {name: shop}
groups:
  - name: billing
    subscribe: {orders: "*"}
    consumeThreadMin: 4
    handler: {takes: 1s..3s, rules: [{when: "KEYS = 'order-7'", then: fail}]}
    members: [billing-1, billing-2, billing-3, billing-4, billing-5]
  - name: shipping
    subscribe: {orders: "*"}
    consumeThreadMin: 4
    handler: {takes: 2s..5s, rules: [{when: "KEYS = 'order-7'", then: fail}]}
    members: [shipping-1, shipping-2, shipping-3, shipping-4, shipping-5]
  - name: points
    subscribe: {orders: "*"}
    consumeThreadMin: 4
    handler: {takes: 3s..7s}
    members: [points-1, points-2, points-3, points-4, points-5]
  - name: search
    subscribe: {orders: "*"}
    consumeThreadMin: 4
    handler: {takes: 4s..9s}
    members: [search-1, search-2, search-3, search-4, search-5]
  - name: audit
    subscribe: {orders: "*"}
    consumeThreadMin: 4
    handler: {takes: 5s..11s}
    members: [audit-1, audit-2, audit-3, audit-4, audit-5]
  - name: mail
    subscribe: {orders: "*"}
    consumeThreadMin: 4
    handler: {takes: 6s..13s}
    members: [mail-1, mail-2, mail-3, mail-4, mail-5]
script:
  - {at: 0s, op: send, topic: orders, key: "order-{n}", tag: pay, mode: oneway, count: 100000}
