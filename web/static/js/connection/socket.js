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
 * Undoes server/room_pack.go, which gzips the HTML behind the first line of an audience's frame.
 * @param {Uint8Array<ArrayBuffer>} frame
 */
async function unpack(frame) {
  const split = frame.indexOf(10) + 1;
  if (frame[split] !== 0x1f || frame[split + 1] !== 0x8b) return frame;
  const inflated = new Blob([frame.subarray(split)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const html = new Uint8Array(await new Response(inflated).arrayBuffer());
  const whole = new Uint8Array(split + html.length);
  whole.set(frame.subarray(0, split));
  whole.set(html, split);
  return whole;
}

/**
 * Keeps a WebSocket to the room open for as long as the page lives.
 * @param {import("./connect.js").Link} link
 */
export function openSocket({ settings, banner, outbox, receive, hello, autosaves, token }) {
  const url = new URL(String(settings.socket), document.baseURI);
  url.protocol = url.protocol.replace("http", "ws");
  // Each loaded page is its own viewer, so its ids are never taken for those of an earlier one.
  url.searchParams.set("viewer", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  let retryMs = FIRST_RETRY_MS;
  let lastFrame = 0;
  let crashed = false;

  /** @param {Uint8Array} bytes */
  function takeFrame(bytes) {
    const { number, stage } = receive(bytes);
    if (stage.autosave) crashed = false;
    if (number <= lastFrame && !autosaves) banner.notify("started-over");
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
    socket.onmessage = async ({ data }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      if (!(data instanceof ArrayBuffer)) return;
      const frame = await unpack(new Uint8Array(data));
      if (socket.onmessage) takeFrame(frame); // or the next connection's frames may have overtaken it
    };
  }

  dial();
}
