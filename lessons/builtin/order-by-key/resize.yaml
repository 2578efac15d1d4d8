title: A resize moves keys
topics: [{name: orders, readQueueNums: 3, writeQueueNums: 2}]
producers: [shop]
groups:
  - name: shipping
    subscribe: {orders: "*"}
    listener: orderly
    handler:
      takes: 1s
      rules: [{when: "TAGS = 'create'", takes: 1m}]
