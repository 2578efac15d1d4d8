// Close codes, as server/socket.go and wasm/worker/room.js send them.
const TOO_LARGE = 1009;
const ROOM_CRASHED = 1011;
/** @type {Record<number, "full" | "closed">} */
const STATES = { 1013: "full", 4404: "closed" };

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
// The server sends a heartbeat every 5 s. A link that dies silently fires no close event for minutes.
const SILENCE_MS = 12_000;

/**
 * Keeps a WebSocket to the room open for as long as the page lives.
 * @param {import("./connect.js").Link} link
 */
export function openSocket({ settings, banner, outbox, receive, hello, keeps, token }) {
  const url = new URL(String(settings.socket), document.baseURI);
  url.protocol = url.protocol.replace("http", "ws");
  // Each loaded page is its own viewer, so its ids are never taken for those of an earlier one.
  url.searchParams.set("viewer", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  let retryMs = FIRST_RETRY_MS;
  let lastFrame = 0;
  let crashed = false;

  /** @param {ArrayBuffer} data */
  function takeFrame(data) {
    const { number, stage } = receive(new Uint8Array(data));
    if (stage.keep) crashed = false;
    if (number <= lastFrame && !keeps) banner.notify("started-over");
    lastFrame = number;
    retryMs = FIRST_RETRY_MS;
  }

  function redial(code = 0) {
    outbox.close();
    if (code === TOO_LARGE) {
      outbox.settle(Number.POSITIVE_INFINITY);
      banner.notify("too-large");
    }
    if (code === ROOM_CRASHED) {
      // One of the waiting actions may be the cause, and would crash the next room too.
      outbox.settle(Number.POSITIVE_INFINITY);
      lastFrame = 0;
      crashed = true;
      banner.notify("crashed");
    }
    banner.show(STATES[code] ?? "cut");
    setTimeout(dial, retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }

  function dial() {
    // A subprotocol is the one header that a script can set, and unlike a URL it stays out of logs.
    const socket = new WebSocket(url, token ? ["mqlab", token] : []);
    socket.binaryType = "arraybuffer";
    let watchdog = setTimeout(hangUp, SILENCE_MS);

    /** @param {CloseEvent} [event] */
    function hangUp(event) {
      clearTimeout(watchdog);
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      redial(event?.code);
    }

    socket.onopen = () => {
      // An audience may send little, and has no work to bring.
      if (token || !settings.room) socket.send(hello(crashed));
      outbox.open((message) => socket.readyState === WebSocket.OPEN && socket.send(message));
    };
    socket.onclose = hangUp;
    socket.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      if (data instanceof ArrayBuffer) takeFrame(data);
    };
  }

  dial();
}
