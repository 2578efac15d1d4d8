title: What SEND_OK promises
topics:
  - {name: orders, queues: 1}
producers: [shop]
