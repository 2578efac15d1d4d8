title: An orderly consumer with no saved offset skips a message sent as it starts
brokers: [{name: broker-a, pageCacheBytes: 1000}] # the first record has left memory, so a new group begins at the end
topics: [{name: ledger, queues: 1}]
producers: [shop]
groups:
  - name: hourly
    subscribe: {ledger: "*"}
    listener: orderly
    members: [{name: hourly-1, stopped: true}]
script:
  - {at: 0s, op: send, key: "old-{n}", count: 3, bodySize: 1KiB}
  - {at: 60s, op: start, node: hourly-1}
  - {at: 61200ms, op: send, key: racing}
  - {at: 70s, op: send, key: later}
until: 2m
expect:
  - {group: hourly, done: 1, lag: 0}
