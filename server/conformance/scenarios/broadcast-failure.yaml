#: covers: [C3, poison-message/broadcast, BCAST-1, BCAST-3]
#: also49: {covers: [BCAST-3]}
title: A broadcast member fails a message, which never returns
topics: [{name: orders, queues: 1}]
groups:
  - name: cache
    subscribe: orders
    messageModel: BROADCASTING
    members: [{name: cache-1, handler: {rules: [{when: "KEYS = 'order-1'", then: throw}]}}, cache-2]
script:
  - {at: 10s, op: send, key: "order-{n}", count: 2}
until: 45s
