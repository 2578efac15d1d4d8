#: covers: [C10, delay/timer, TIMER-1, TIMER-2, TIMER-3, TIMER-4]
#: tolerance: 2500ms # a timer is rounded up to a second
#: also49: {covers: [TIMER-1]}
title: Timer messages of any length, up to three days
topics: [{name: orders, queues: 1}]
groups: [{name: closer, subscribe: orders}]
script:
  - {at: 10s, op: send, key: in-23s, delay: 23s}
  - {at: 10s, op: send, key: in-7s, delay: 7s}
  - {at: 10s, op: send, key: level-wins, delay: 15s, delayLevel: 1}
  - {at: 10s, op: send, key: in-1d, delay: 1d}
  - {at: 10s, op: send, key: too-far, delay: 259201s}
until: 50s
