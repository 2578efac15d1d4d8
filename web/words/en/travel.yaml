error.code.log-full: 'a run records at most {0} commands or {1} kB of them; rewind or restart to give more'
error.code.travelling: 'the replay is still under way; wait for it, or pause'
error.code.bad-moment: 'there is no such moment: the clock runs from 0 to 30 days'
error.code.end-of-time: 'the clock ends at 30 days'
