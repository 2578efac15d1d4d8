#: covers: [STATUS-3, STATUS-5, STATUS-6]
title: A master waits in vain for a second copy, and has stored the message each time
brokers: [{name: broker-a, brokerRole: SYNC_MASTER, inSyncReplicas: 2, slaveTimeout: 4s}]
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders}]
producers:
  - hasty
  - {name: patient, sendMsgTimeout: 20s}
  - {name: insisting, sendMsgTimeout: 20s, retryAnotherBrokerWhenNotStoreOK: true}
script:
  - {at: 10s, op: send, producer: hasty, key: times-out}
  - {at: 16s, op: send, producer: patient, key: hears-the-status}
  - {at: 22s, op: send, producer: insisting, key: stored-thrice}
until: 45s
