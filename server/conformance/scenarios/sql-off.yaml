#: covers: [C15, SQL-1]
#: also49: {covers: [SQL-1]}
title: A SQL92 member cannot start on a default broker
topics: [{name: orders, queues: 1}]
groups: [{name: risk, subscribe: {orders: {sql: "amount > 100"}}, members: [{name: risk-1, stopped: true}]}]
script:
  - {at: 10s, op: start, node: risk-1}
until: 15s
