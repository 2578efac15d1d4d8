version: 1
order: 23
part: on-call
minutes: 6
show: [queues, dlq, groups, tallies, members, add-member, settings, transport, why, order, charts, journey]
steps:
  - id: blocked # ORDER-4, ORDER-5, ORDER-6
    skip: 1m
    within: 5m
    goals:
      - id: shipped
        when:
          - {order: order-3, effects: ">= 1"}
          - {event: stored, where: "reason = 'dead-letter' AND key = 'order-1'"}
          - {group: shipping, lag: 0}
    keep:
      - {id: order, when: [{group: shipping, outOfOrder: 0}]}
      - id: kept
        when:
          - {event: handled, where: "key = 'order-1' AND result = 'success'", count: 0}
          - {event: committed, where: "reason = 'reset' AND queue = 0 AND offset > 0", count: 0}
    solution:
      - {op: set, group: shipping, maxReconsumeTimes: 3}
    wrong:
      - {id: no-traffic, do: [{op: stop, node: shop}]}
      - {id: restart, do: [{op: restart, node: shipping-1}]}
      - {id: more-members, do: [{op: add, group: shipping, member: shipping-2}]}
      - {id: concurrent, do: [{op: set, group: shipping, listener: concurrent, maxReconsumeTimes: 0}]}
      - {id: jump-to-the-end, do: [{op: reset-offset, group: shipping, topic: orders, to: last}]}
      - {id: no-fault, do: [{op: set, group: shipping, handler: {effect: shipped}}]}

  - id: unread # REBAL-4, REBAL-5
    scenario: twins.yaml
    skip: 1m
    show: [queues, groups, tallies, members, add-member, settings, transport, why, charts, journey]
    goals:
      - {id: shipped, when: [{group: shipping, effects: ">= 4", lag: 0}]}
    unreachable:
      - {id: passed, when: [{group: shipping, lag: 0, effects: "< 4"}]}
    solution:
      - {op: stop, node: shipping-2}
    wrong:
      - {id: no-traffic, do: [{op: stop, node: shop}]}
      - {id: more-threads, do: [{op: set, group: shipping, consumeThreadMin: 64}]}
      - {id: more-members, do: [{op: add, group: shipping, member: shipping-3}]}
      - {id: fewer-retries, do: [{op: set, group: shipping, maxReconsumeTimes: 0}]}
      - {id: jump-to-the-end, do: [{op: reset-offset, group: shipping, topic: orders, to: last}]}
