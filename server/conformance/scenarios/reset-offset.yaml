#: covers: [backlog/reset]
title: A stopped group is moved to the end, and then back in time
topics: [{name: orders, queues: 1}]
groups: [{name: storefront, subscribe: orders}]
script:
  - {at: 10s, op: send, key: read}
  - {at: 13s, op: stop, node: storefront-1}
  - {at: 15s, op: send, key: "early-{n}", count: 2}
  - {at: 21s, op: send, key: "late-{n}", count: 2}
  - {at: 24s, op: reset-offset, group: storefront, topic: orders, to: last}
  - {at: 26s, op: start, node: storefront-1}
  - {at: 35s, op: stop, node: storefront-1}
  - {at: 38s, op: reset-offset, group: storefront, topic: orders, time: 18s}
  - {at: 40s, op: start, node: storefront-1}
until: 70s
