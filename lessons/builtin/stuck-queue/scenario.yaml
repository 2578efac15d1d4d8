title: One queue never drains
topics:
  - {name: orders, queues: 2}
producers: [shop]
groups:
  - name: shipping
    subscribe: {orders: "*"}
    listener: orderly
    handler:
      rules:
        - {when: "address IS NULL", then: throw}
        - {when: "TAGS = 'pack'", takes: 2s}
        - {when: "TAGS = 'ship'", takes: 200ms, effect: shipped}
script:
  - {at: 0s, op: send, key: order-1, shardingKey: order-1, tag: pack}
  - {at: 0s, op: send, key: order-2, shardingKey: order-2, tag: pack, properties: &home {address: 2 Mill Lane}}
  - {at: 0s, op: send, key: order-3, shardingKey: order-3, tag: pack, properties: &office {address: 8 Quay Street}}
  - {at: 0s, op: send, key: order-2, shardingKey: order-2, tag: ship, properties: *home}
  - {at: 0s, op: send, key: order-3, shardingKey: order-3, tag: ship, properties: *office}
