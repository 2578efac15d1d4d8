#: covers: [transactions/half, TX-1, TX-2, TX-3, TX-8]
#: also49: {covers: [TX-3]}
title: A half message is hidden until its commit, and for ever after a rollback
topics: [{name: orders, queues: 1}]
groups: [{name: points, subscribe: orders}]
script:
  - {at: 10s, op: send, key: committed, transaction: {local: commit, takes: 3s}}
  - {at: 15s, op: send, key: rolled-back, transaction: rollback}
  - {at: 17s, op: send, key: loses-its-level, delayLevel: 3, transaction: commit}
until: 80s
