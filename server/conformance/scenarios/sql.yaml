#: covers: [filters/sql, SQL-5, SQL-6]
#: also49: {covers: [SQL-5]}
title: SQL92 passes only what is true, and does not filter a retry again
brokers: [{name: broker-a, enablePropertyFilter: true, transactionCheckInterval: 5s, transactionTimeOut: 2s, messageDelayLevel: 1s 2s 3s 6s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 5s 8s 2s 11s}]
topics: [{name: orders, queues: 1}]
groups: [{name: risk, subscribe: {orders: {sql: "amount > 100"}}, handler: {rules: [{when: "reconsumeTimes = 0", then: fail}]}}]
script:
  - {at: 10s, op: send, key: small, properties: {amount: "30"}}
  - {at: 10s, op: send, key: missing}
  - {at: 10s, op: send, key: decimal, properties: {amount: "500.5"}}
  - {at: 10s, op: send, key: large, properties: {amount: "500"}}
until: 45s
