title: An empty scene
brokers: [broker-a]
producers: []
topics: []
groups: []
script: []
