version: 1
order: 22
part: on-call
minutes: 6
show: [producers, queues, groups, tallies, handler, members, add-member, settings, transport, why, app, journey, events]
steps:
  - id: deploy # CONS-4, REBAL-9
    setup:
      - {op: send, key: order-1, tag: abroad}
      - {op: send, key: order-2, tag: pay}
      - {op: send, key: order-3, tag: pay}
      - {at: 6s, op: restart, node: billing-1}
    skip: 1m
    actions:
      - id: deploy
        do:
          - &slow {op: send, key: order-4, tag: abroad}
          - &second {op: send, key: order-5, tag: pay}
          - &third {op: send, key: order-6, tag: pay}
          - &restart {at: 6s, op: restart, node: billing-1}
    goals:
      - {id: deploy, when: [{event: command, where: "reason = 'restart'"}, {group: billing, deliveries: ">= 1", lag: ">= 1"}]}
      - &charged
        id: charged
        when:
          - {order: order-4, effects: ">= 1"}
          - {order: order-5, effects: ">= 1"}
          - {order: order-6, effects: ">= 1"}
          - {group: billing, lag: 0, members: ">= 1"}
    keep:
      - &once {id: once, when: [{group: billing, repeatedEffects: 0}]}
      - &slow-bank {id: bank, when: [{event: handled, where: "tag = 'abroad' AND (cost IS NULL OR cost < 10000)", count: 0}]}
    solution:
      - {op: set, group: billing, awaitTerminationMillisWhenShutdown: 30s}
      - *slow
      - *second
      - *third
      - *restart
    wrong:
      - {id: never-deploy, do: [*slow, *second, *third]}
      - {id: no-traffic, do: [{op: stop, node: shop}, *restart]}
      - {id: no-retries, do: [{op: set, group: billing, maxReconsumeTimes: 0}, *slow, *second, *third, *restart]}
      - {id: more-members, do: [{op: add, group: billing, member: billing-2}, *slow, *second, *third, *restart]}
      - {id: no-slow-bank, do: [{op: set, group: billing, handler: {takes: 500ms, effect: charged}}, *slow, *second, *third, *restart]}

  - id: rough # REBAL-10, SEND-2, STORE-7
    scenario: scenario.yaml
    setup:
      - {op: set, group: billing, awaitTerminationMillisWhenShutdown: 30s}
      - &lost {op: drop, kind: send, reply: true, node: shop}
      - {op: send, key: order-1, tag: abroad}
      - {op: send, key: order-2, tag: pay}
      - {op: send, key: order-3, tag: pay}
      - &kill {at: 6s, op: kill, node: billing-1}
      - &start {at: 7s, op: start, node: billing-1}
    skip: 1m
    actions:
      - {id: deploy, do: [*lost, *slow, *second, *third, *kill, *start]}
    goals:
      - {id: deploy, when: [{event: outbox, where: "reason = 'resent'"}, {event: stopped, where: "reason = 'kill'"}]}
      - *charged
    keep: [*once, *slow-bank]
    unreachable:
      - {id: no-outbox, when: [{producer: shop, outbox: none}]}
    solution:
      - {op: set, group: billing, handler: {takes: 500ms, effect: charged, guard: atomic-insert, rules: &bank [{when: "TAGS = 'abroad'", takes: 10s}]}}
      - *lost
      - *slow
      - *second
      - *third
      - *kill
      - *start
    wrong:
      - id: msg-id
        do: [{op: set, group: billing, handler: {takes: 500ms, effect: charged, guard: msgId, rules: *bank}}, *lost, *slow, *second, *third, *kill, *start]
      - id: look-first
        do: [{op: set, group: billing, handler: {takes: 500ms, effect: charged, guard: check-then-insert, rules: *bank}}, *lost, *slow, *second, *third, *kill, *start]
      - {id: no-outbox, do: [{op: set, node: shop, outbox: none}, *lost, *slow, *second, *third, *kill, *start]}
      - {id: no-faults, do: [*slow, *second, *third]}
