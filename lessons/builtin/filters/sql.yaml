title: SQL92
brokers: [{name: broker-a, enablePropertyFilter: true}]
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - {name: risk, subscribe: {orders: {sql: "amount > 100"}}, handler: {takes: 200ms}}
