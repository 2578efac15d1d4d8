// Close codes, as server/socket.go sends them.
const SERVER_FULL = 1013;
const ROOM_CRASHED = 1011;

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
// The server sends a heartbeat every 5 s. A link that dies silently fires no close event for minutes.
const SILENCE_MS = 12_000;

/**
 * Keeps a WebSocket to the room open for as long as the page lives.
 * @param {import("./connect.js").Link} link
 */
export function openSocket({ settings, banner, outbox, receive, hello, keeps }) {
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

  /** @param {number} [code] */
  function redial(code) {
    outbox.close();
    if (code === ROOM_CRASHED) {
      // One of the waiting actions may be the cause, and would crash the next room too.
      outbox.settle(Number.POSITIVE_INFINITY);
      lastFrame = 0;
      crashed = true;
      banner.notify("crashed");
    }
    banner.show(code === SERVER_FULL ? "full" : "cut");
    setTimeout(dial, retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }

  function dial() {
    const socket = new WebSocket(url);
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
      socket.send(hello(crashed));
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
