event.offset-moved.stale: '{member} 带来的 {queue} 位点是重置或重启之前的，{broker} 把它纠正为 {offset}。'
