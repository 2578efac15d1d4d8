#: covers: [C17, start-position/retention, STORE-9, PULL-4, CONS-8]
title: Retention takes unread messages; an old group is moved on, and a new one starts at the end
# Six of these records fill a file. A real broker first cleans up a minute after its start.
brokers: [{name: broker-a, mappedFileSizeCommitLog: 22000, fileReservedTime: 0, deleteWhen: 0}]
topics: [{name: orders, queues: 1}]
groups:
  - {name: shipping, subscribe: orders}
  - {name: points, subscribe: orders, members: [{name: points-1, stopped: true}]}
script:
  - {at: 10s, op: send, key: read}
  - {at: 13s, op: stop, node: shipping-1}
  - {at: 15s, op: send, key: "order-{n}", bodySize: 3000, count: 10}
  - {at: 80s, op: start, node: shipping-1}
  - {at: 80s, op: start, node: points-1}
until: 115s
