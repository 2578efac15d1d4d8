#: covers: [C2, CONS-7, CONS-8, BCAST-2]
title: Where new groups start on a young queue
topics: [{name: orders, queues: 1}]
groups:
  - {name: last, subscribe: orders, members: [{name: last-1, stopped: true}]}
  - {name: timed, subscribe: orders, consumeFromWhere: CONSUME_FROM_TIMESTAMP, consumeTimestamp: 13s, members: [{name: timed-1, stopped: true}]}
  - {name: all-last, subscribe: orders, messageModel: BROADCASTING, members: [{name: all-last-1, stopped: true}]}
  - {name: all-first, subscribe: orders, messageModel: BROADCASTING, consumeFromWhere: CONSUME_FROM_FIRST_OFFSET, members: [{name: all-first-1, stopped: true}]}
  - {name: all-timed, subscribe: orders, messageModel: BROADCASTING, consumeFromWhere: CONSUME_FROM_TIMESTAMP, consumeTimestamp: 13s, members: [{name: all-timed-1, stopped: true}]}
script:
  - {at: 10s, op: send, key: "early-{n}", count: 2}
  - {at: 16s, op: send, key: late}
  - {at: 20s, op: start, node: last-1}
  - {at: 23s, op: start, node: timed-1}
  - {at: 26s, op: start, node: all-last-1}
  - {at: 29s, op: start, node: all-first-1}
  - {at: 32s, op: start, node: all-timed-1}
  - {at: 40s, op: send, key: new}
until: 55s
