# Pieces of the sentences in event.yaml and step.yaml.
field.tagged: '*{message}* (`{tag}`)'
field.untagged: '*{message}*'
field.queue: '`{topic}` q{id}'
field.code: '`{name}` (code {number})'
field.code.explained: '`{name}` (code {number}: {meaning})'
field.code.unknown: 'code {number}'

code.2: 'it is overloaded'
code.14: 'it cannot write now'
code.16: 'the topic or broker does not permit it'
code.17: 'it has no such topic'
code.23: 'the filter cannot be parsed'
code.24: 'it has no subscription of the group to this topic'
code.25: 'its copy of the subscription is older'
code.29: 'a bad topic name or queue id'

packet.send: 'send'
packet.pull: 'pull'
packet.offset: 'offset'
packet.send-back: 'send-back'
packet.heartbeat: 'heartbeat'
packet.lock: 'queue lock'
packet.end-transaction: 'end-transaction'
packet.check: 'transaction check'

loss.drop: 'the network dropped it, as it was set to'
loss.loss: 'the link loses some of its packets'
loss.partition: 'the two are cut off from each other'

guard.msgId: 'the check for a msgId seen before'
guard.check-then-insert: 'the lookup of its business key'
guard.atomic-insert: 'the unique index on its business key'
guard.state-machine: "the order's state machine"
