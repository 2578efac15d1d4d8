error.code.no-memory: 'this needs at least {0} MiB of memory, and that much is not free for this room'

memory.shortage: 'Waiting for memory:'
memory.shortage.about: '{reason}. The stage is empty meanwhile. Your work is kept, and comes back if enough is freed. To go on now, drag the timeline back or restart.'
memory.halted: 'A limit was reached:'
memory.halted.about: '{reason}. Nothing more happens in this run. Step back, drag the timeline back or restart.'
memory.cut: 'a command was cut short or left out at {at}, because {reason}.'
travel.note.what-if-stopped: 'The what-if run was stopped: {reason}.'
memory.too-large: 'This is too large to draw. Use shorter keys, tags or filters.'
