title: Charged twice
topics: [{name: orders, queues: 1}]
producers: [{name: shop, sendMsgMaxTimeoutPerRequest: 1s}]
groups:
  - {name: billing, subscribe: {orders: "*"}, handler: {takes: 200ms, effect: charged}}
