/**
 * Returns a source of test details that send a file's long tests to the two hosts in turn.
 * With BOTH_HOSTS=1, each runs in both.
 */
export function hostsInTurn() {
  let turns = 0;
  return () => (process.env.BOTH_HOSTS ? {} : { tag: turns++ % 2 ? "@wasm" : "@native" });
}
