#: covers: [C12, send-modes/batch, send-modes/too-big, LIMIT-6, SEND-14, SEND-15]
#: differs: &ids [{match: "^stored .*msgId is", why: in 5.3.3 the records of a batch all carry the id of the batch}]
#: portDiffers: *ids
#: also49: {covers: [LIMIT-6, SEND-15]}
title: A batch goes to one queue, and has its limits
topics: [{name: orders, queues: 3}, {name: refunds, queues: 1}]
script:
  - {at: 10s, op: send, topic: orders, key: "small-{n}", batch: 3}
  - {at: 11s, op: send, topic: orders, key: "delayed-{n}", batch: [{tag: now}, {delayLevel: 2}]}
  - {at: 12s, op: send, key: "mixed-{n}", batch: [{topic: orders}, {topic: refunds}]}
  - {at: 13s, op: send, topic: orders, key: "large-{n}", bodySize: 1MiB, batch: 5}
  - {at: 15s, op: send, topic: orders, key: "next-{n}", batch: 2}
until: 20s
