# Every field of version 1. Teachers' lessons look like this, so it must pass for ever: never edit this folder.
version: 1
order: 1
part: on-call
minutes: 3
show: [producers, queues, groups, send]
steps:
  - id: fail
    send: {producer: shop, topic: orders, key: order-1, tag: pay, delayLevel: 0}
    predict:
      answer: two
      wait: 1m
      play: [{op: send, tag: pay}]
      options:
        - {id: one, when: [{group: billing, deliveries: 1}]}
        - {id: two, when: [{group: billing, deliveries: 2}]}
    goals:
      - {id: fail, when: [{event: handled, where: "result = 'later'"}]}
    solution:
      - {op: send, key: order-1, tag: pay}
  - id: wait
    waiting: true
    goals:
      - {id: dead, when: [{group: billing, dead: 1}]}
  - id: rescue
    scenario: traffic.yaml
    setup: [{op: set, group: billing, consumeThreadMin: 1}]
    skip: 2s
    within: 1m
    show: [queues, groups, why]
    actions:
      - {id: deploy, do: [{at: 1s, op: start, node: billing-1}]}
    goals:
      - {id: up, any: [{member: billing-1, up: true}, {group: billing, members: ">= 2"}]}
      - {id: drain, after: up, when: [{group: billing, done: ">= 3", lag: 0}]}
    keep:
      - {id: selling, when: [{producer: shop, up: true}]}
    unreachable:
      - {id: late, when: [{time: "> 50s"}]}
    solution: [{at: 1s, op: start, node: billing-1}]
    wrong:
      - {id: close-shop, do: [{op: stop, node: shop}, {op: start, node: billing-1}]}
