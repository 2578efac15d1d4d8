#: covers: [C18, CONS-7, CONS-8]
title: An orderly member with no saved offset works out its start again at its first pull, and a concurrent one does not
# The first file expires, so that the broker does not answer 0 for a group with no offset. It first cleans up a minute after its start.
brokers: [{name: broker-a, mappedFileSizeCommitLog: 22000, fileReservedTime: 0, deleteWhen: 0}]
topics: [{name: ledger, queues: 1}]
groups:
  - {name: hourly, subscribe: ledger, listener: orderly, members: [{name: hourly-1, stopped: true}]}
  - {name: audit, subscribe: ledger, members: [{name: audit-1, stopped: true}]}
script:
  - {at: 10s, op: send, key: "old-{n}", bodySize: 3000, count: 10}
  - {at: 80s, op: start, node: hourly-1}
  - {at: 80s, op: start, node: audit-1}
  - {at: 81300ms, op: send, key: racing}
  - {at: 86s, op: send, key: later}
until: 100s
