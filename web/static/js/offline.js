// Has the static site kept for offline use. It waits for the room, so that the WASM is not downloaded twice at once.
const banner = document.querySelector("[data-connection]");

function register() {
  if (banner && banner.getAttribute("data-connection") !== "ready") return;
  watcher.disconnect();
  // Without HTTPS, or where storage is blocked, the site just needs the network.
  navigator.serviceWorker?.register(new URL("../../sw.js", import.meta.url)).catch(() => {});
}

const watcher = new MutationObserver(register);
if (banner) watcher.observe(banner, { attributes: true });
register();
