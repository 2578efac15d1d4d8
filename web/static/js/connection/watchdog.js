/** How long a worker may say nothing. One step of the largest burst takes some seconds on a slow phone. */
export const SILENT_SECONDS = 20;

/**
 * Notices a worker that has stopped answering. One that loops, or that the browser has ended for its memory,
 * fires no event. Beats are counted and the clock is not read, so a computer that slept is not taken for a hang.
 * @param {Worker} worker
 * @param {() => void} onSilence
 * @returns {() => void} ends the watch
 */
export function watch(worker, onSilence) {
  let silentBeats = 0;
  worker.addEventListener("message", () => {
    silentBeats = 0;
  });
  const beat = setInterval(() => {
    if (++silentBeats > SILENT_SECONDS) onSilence();
    else worker.postMessage({ ping: true });
  }, 1000);
  return () => clearInterval(beat);
}
