version: 1
order: 24
part: on-call
minutes: 6
show: [producers, queues, groups, tallies, handler, members, add-member, settings, transport, why, order, app, charts, journey]
steps:
  - id: rehearsal # LOSS-2, SEND-11, REBAL-9, CONS-2
    show: [producers, queues, groups, tallies, transport, why, order, app, charts, journey]
    actions: &buttons
      # The first minute lets a changed route reach the clients. The shop's closing marks the deadline, counted from the press.
      - id: open
        do: &sale
          - &create {at: 60s, op: send, key: "order-{n}", shardingKey: "order-{n}", tag: create, count: 4}
          - &no-reply {at: 61s, op: drop, kind: send, reply: true, node: shop}
          - &pay {at: 61s, op: send, key: "order-{n}", shardingKey: "order-{n}", tag: pay, count: 4}
          - &deploy {at: 71s, op: restart, node: billing-1}
          - &complete {at: 75s, op: send, key: "order-{n}", shardingKey: "order-{n}", tag: complete, count: 3}
          - &power {at: 75100ms, op: power-loss, node: broker-a}
          - &last {at: 76s, op: send, key: order-4, shardingKey: order-4, tag: complete}
          - &back {at: 80s, op: start, node: broker-a}
          - &deadline {at: 160s, op: stop, node: shop}
    goals:
      - {id: over, when: &over [{producer: shop, up: false}]}
    solution: *sale

  - id: money # HA-2, SEND-13
    scenario: scenario.yaml
    actions: *buttons
    goals: &goals
      - id: faults
        when:
          - {event: packet-lost, where: "reason = 'drop'"}
          - {event: stopped, where: "reason = 'power-loss'"}
      - id: through
        when:
          - {event: handled, where: "key = 'order-1' AND tag = 'complete' AND reason = 'succeed'"}
          - {event: handled, where: "key = 'order-2' AND tag = 'complete' AND reason = 'succeed'"}
          - {event: handled, where: "key = 'order-3' AND tag = 'complete' AND reason = 'succeed'"}
          - {event: handled, where: "key = 'order-4' AND tag = 'complete' AND reason = 'succeed'"}
          - {group: billing, effects: ">= 4", done: ">= 12", lag: 0}
    keep:
      - &kept {id: kept, when: [{topic: orders, lost: 0}]}
      - &once {id: once, when: [{group: billing, repeatedEffects: 0}]}
      - &work
        id: work
        when: [{event: handled, where: "cost IS NULL OR cost < 5000 OR (tag = 'create' AND cost < 20000)", count: 0}]
    unreachable: &late
      - {id: late, when: *over}
    solution:
      - &flush {op: set, node: broker-a, flushDiskType: SYNC_FLUSH}
      - &outbox {op: set, node: shop, outbox: database}
      - &guard
        op: set
        group: billing
        handler:
          guard: atomic-insert
          rules:
            - {when: "TAGS = 'create'", takes: 20s}
            - {when: "TAGS = 'pay'", takes: 5s, effect: charged}
            - {when: "TAGS = 'complete'", takes: 5s}
      - *create
      - *no-reply
      - *pay
      - *deploy
      - *complete
      - *power
      - *last
      - *back
      - *deadline
    wrong:
      - {id: no-flush, do: [*outbox, *guard, *create, *no-reply, *pay, *deploy, *complete, *power, *last, *back, *deadline]}
      - {id: no-outbox, do: [*flush, *guard, *create, *no-reply, *pay, *deploy, *complete, *power, *last, *back, *deadline]}
      - {id: no-guard, do: [*flush, *outbox, *create, *no-reply, *pay, *deploy, *complete, *power, *last, *back, *deadline]}
      - {id: no-faults, do: [*create, *pay, *complete, *last, *deadline]}
      - {id: no-traffic, do: [*no-reply, *deploy, *power, *back, *deadline]}

  - id: sale # ORDER-1, SEND-12
    scenario: scenario.yaml
    setup: [*flush, *outbox, *guard]
    actions: *buttons
    goals: *goals
    keep:
      - *kept
      - *once
      - {id: order, when: [{group: billing, outOfOrder: 0}]}
      - *work
    unreachable: *late
    solution:
      - &orderly {op: set, group: billing, listener: orderly}
      - &queues {op: set, topic: orders, queues: 4}
      - *create
      - *no-reply
      - *pay
      - *deploy
      - *complete
      - *power
      - *last
      - *back
      - *deadline
    wrong:
      - {id: one-queue, do: [*orderly, *create, *no-reply, *pay, *deploy, *complete, *power, *last, *back, *deadline]}
      - {id: concurrent, do: [*queues, *create, *no-reply, *pay, *deploy, *complete, *power, *last, *back, *deadline]}
      - id: no-work
        do: [*orderly, {op: set, group: billing, handler: {effect: charged, guard: atomic-insert}}, *create, *no-reply, *pay, *deploy, *complete, *power, *last, *back, *deadline]
      - {id: no-faults, do: [*orderly, *queues, *create, *pay, *complete, *last, *deadline]}
      - {id: no-traffic, do: [*orderly, *queues, *no-reply, *deploy, *power, *back, *deadline]}
