title: Stock levels that nobody needs any more
topics:
  - {name: stock, queues: 1}
producers: [shop]
groups:
  - name: storefront
    subscribe: {stock: "*"}
    consumeThreadMin: 1
    handler:
      takes: 1s
      rules:
        - {when: "lag > 2", then: succeed}
    members: [{name: storefront-1, stopped: true}]
script:
  - {at: 0s, op: send, key: "level-{n}", count: 10}
