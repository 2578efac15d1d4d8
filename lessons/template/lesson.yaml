# docs/authoring.md describes every field. The words are in en.md and zh.md, under the same ids.
version: 1
order: 100
minutes: 2
show: [producers, queues, groups, tallies, send, transport, journey]
steps:
  - id: refund
    send: {key: order-1, tag: refund}
    predict:
      answer: passes
      options:
        - {id: handles, when: [{group: billing, done: 1}]}
        - {id: passes, when: [{group: billing, done: 0, filtered: 1}]}
    goals:
      - {id: send, when: [{event: filtered, where: "group = 'billing'"}]}
    solution:
      - {op: send, key: order-1, tag: refund}
