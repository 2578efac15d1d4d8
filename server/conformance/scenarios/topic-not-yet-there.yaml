#: covers: [C16, AUTO-1, AUTO-2]
#: tolerance: 5s # the rebalance that finds the topic counts its 20 s from the last one of the warm-up
#: portDiffers: [{match: "billing m0 #1: RocketMQ has it at", why: the port tells waiting members of a new topic}]
title: Members start before their topic, and the broadcast one misses the first message
groups:
  - {name: cache, subscribe: orders, messageModel: BROADCASTING}
  - {name: billing, subscribe: orders}
script:
  - {at: 10s, op: send, topic: orders, key: m0, shardingKey: "5"}
  - {at: 70s, op: send, topic: orders, key: m1, shardingKey: "6"}
until: 85s
