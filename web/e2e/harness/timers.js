/**
 * Call it before the page loads. Returns a function that lists the page's timers and animation frames that are
 * still to run, each as the place that set it. So a timer is found however long its delay is.
 */
export async function watchTimers(page) {
  await page.addInitScript(() => {
    const pending = new Map();
    window.pendingTimers = () => [...pending.values()];
    for (const [set, clear, kind] of [
      ["setTimeout", "clearTimeout", "timer"],
      ["setInterval", "clearInterval", "timer"],
      ["requestAnimationFrame", "cancelAnimationFrame", "frame"],
    ]) {
      const [realSet, realClear] = [window[set], window[clear]];
      window[set] = (callback, ...rest) => {
        const id = realSet(
          (...args) => {
            if (set !== "setInterval") pending.delete(`${kind} ${id}`);
            callback(...args);
          },
          ...rest,
        );
        pending.set(`${kind} ${id}`, `${set} ${new Error().stack.split("\n")[2].trim()}`);
        return id;
      };
      window[clear] = (id) => {
        pending.delete(`${kind} ${id}`);
        realClear(id);
      };
    }
  });
  return () => page.evaluate(() => window.pendingTimers());
}
