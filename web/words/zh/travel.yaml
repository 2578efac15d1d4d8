error.code.log-full: '一次运行最多记录 {0} 条命令，合计不超过 {1} kB；要继续操作，请回退或重新开始'
error.code.travelling: '回放还没有结束；请稍等，或先暂停'
error.code.bad-moment: '没有这个时刻：时钟从 0 走到 30 天'
