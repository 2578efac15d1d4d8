title: Every thread uses one database
topics:
  - {name: orders, queues: 2}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    consumeThreadMin: 12
    handler: {dbCalls: 1, effect: charged}
app: {dbCallTakes: 1s, dbCapacity: 4}
