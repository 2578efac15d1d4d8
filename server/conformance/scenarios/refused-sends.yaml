#: covers: [LIMIT-1, LIMIT-3]
#: also49: {covers: [LIMIT-3]}
title: Sends that the client or the broker refuses
topics: [{name: orders, queues: 1}]
script:
  - {at: 10s, op: send, key: empty, body: ""}
  - {at: 11s, op: send, key: too-large, bodySize: 4194305}
  - {at: 12s, op: send, key: largest, bodySize: 4MiB}
  - {at: 15s, op: send, key: no-such-queue, queue: 9}
until: 20s
