title: Calling services in series
topics: [{name: orders, queues: 1}]
producers: [shop]
app:
  services: [{name: points, takes: 200ms}, {name: shipping, takes: 200ms}]
