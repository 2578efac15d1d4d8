event.offset-moved.stale: '{member} came with an offset of {queue} from before a reset or a restart, so {broker} sent it back to offset {offset}.'
