error.code.no-memory: '这至少需要 {0} MiB 内存，而这个房间现在没有这么多可用'

memory.shortage: '正在等待内存：'
memory.shortage.about: '{reason}。在此期间舞台是空的。你的内容都还在，腾出足够的内存后会自动恢复。想现在继续，请把时间轴往回拖，或重新开始。'
memory.halted: '已达到上限：'
memory.halted.about: '{reason}。这次运行不会再有任何动静。请后退一步、把时间轴往回拖，或重新开始。'
memory.cut: '一条命令在 {at} 被中止或跳过，因为{reason}。'
travel.note.what-if-stopped: '“假如”的运行已停止：{reason}。'
memory.too-large: '内容太多，无法绘制。请使用更短的 key、tag 或过滤表达式。'
