title: Four members, two queues
topics:
  - {name: orders, queues: 2}
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "*"}
    consumeThreadMin: 1
    handler: {takes: 20s}
    members: [billing-1, billing-2, billing-3, billing-4]
