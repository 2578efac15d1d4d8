#: covers: [ORDER-2]
#: tolerance: 5s # a real client renews 1 s later than a warm one, and the heir asks once a second
title: A killed orderly member keeps its queue until the lease ends
topics: [{name: orders, queues: 1}]
groups: [{name: shipping, subscribe: orders, listener: orderly, members: [shipping-1, shipping-2]}]
script:
  - {at: 30s, op: kill, node: shipping-1}
  - {at: 32s, op: send, key: order-1}
until: 110s
