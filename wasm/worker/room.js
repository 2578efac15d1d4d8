import { json, noRoom, ROOM_API, ROOM_PAGE, readBody, refusal, roomOf, SOCKET_PROTOCOL, tokenIn } from "./http.js";
import { startHub } from "./hub.js";

/** @typedef {import("./hub.js").Hub} Hub */

// Close codes, as web/static/js/connection/socket.js reads them.
const [GOING_AWAY, TOO_LARGE, CRASHED, FULL, NOT_OPEN] = [1001, 1009, 1011, 1013, 4404];
// As in server/limits.go.
const HEARTBEAT_MS = 5000;
const STORED_MS = 7 * 24 * 3_600_000;
// As lesson.Languages.
const LANGUAGES = ["en", "zh"];

/** The Durable Object of one shared room. Its storage holds the room's records, so it may be evicted at any time. */
export class Room {
  #storage;
  #assets;
  /** @type {Hub | undefined} */
  #hub;
  /** @type {Map<number, WebSocket>} by connection */
  #sockets = new Map();
  #lastNumber = 0;
  #scenes = "";
  /** @type {string[] | undefined} a file for each language, since an audience may read either */
  #words;
  #crashed = false;
  #timer = 0;
  #expiresAt = 0;

  /**
   * @param {{storage: any}} state
   * @param {import("./index.js").Env} env
   */
  constructor({ storage }, env) {
    this.#storage = storage;
    this.#assets = env.ASSETS;
  }

  /** @param {Request} request */
  async fetch(request) {
    const url = new URL(request.url);
    this.#scenes ||= await this.#fetchAsset(url, "/rooms/scenes.json");
    this.#words ??= await Promise.all(LANGUAGES.map((lang) => this.#fetchAsset(url, `/wasm/words-${lang}.json`)));
    const [, lang = "en", pageOf] = url.pathname.match(ROOM_PAGE) ?? [];
    const [, id = pageOf, route = "page"] = url.pathname.match(ROOM_API) ?? [];
    if (request.method !== (route === "commands" ? "POST" : "GET")) return new Response(null, { status: 405 });
    const owner = (await roomOf(tokenIn(request))) === id;
    const open = owner || this.#storage.kv.get("room") !== undefined;
    if (route === "socket") return this.#accept(request, open ? id : undefined, owner);
    if (route === "commands") return open ? this.#command(request, id, owner) : noRoom();
    const page = this.#use(id, (hub) => hub.page(url.origin, lang));
    return page ? pageResponse(page) : failure();
  }

  /**
   * @param {URL} site
   * @param {string} path
   */
  async #fetchAsset(site, path) {
    const response = await this.#assets.fetch(new URL(path, site).href);
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    return response.text();
  }

  /** Forgets a room that nobody has used for long. */
  async alarm() {
    this.#expiresAt = 0;
    if (this.#sockets.size > 0) return this.#putOffExpiry();
    this.#hub = undefined;
    await this.#storage.deleteAll();
  }

  /**
   * The only way to the hub. After an exception Go cannot be trusted, so the room starts again from its storage.
   * @template T
   * @param {string} id
   * @param {(hub: Hub) => T} work
   * @returns {T | undefined}
   */
  #use(id, work) {
    try {
      if (!this.#hub) {
        this.#hub = startHub();
        for (const file of this.#words ?? []) this.#hub.loadWords(JSON.parse(file));
        this.#hub.open(id, this.#scenes, JSON.stringify(Object.fromEntries(this.#storage.kv.list())), this.#crashed);
        this.#crashed = false;
      }
      return work(this.#hub);
    } catch (error) {
      console.error("a room crashed", error);
      clearTimeout(this.#timer);
      [this.#hub, this.#crashed] = [undefined, true];
      for (const socket of this.#sockets.values()) socket.close(CRASHED);
      this.#sockets.clear();
    }
  }

  /**
   * Ticks, stores and shows the room. The runtime holds back what is sent until what was stored is safe.
   * @param {string} id
   * @param {Hub} hub
   */
  #settle(id, hub) {
    const rest = hub.tick();
    clearTimeout(this.#timer);
    if (rest !== null) this.#timer = setTimeout(() => this.#use(id, (hub) => this.#settle(id, hub)), rest);
    const batch = hub.unsaved();
    if (batch) this.#store(batch);
    for (const connection of this.#sockets.keys()) this.#sendFrame(hub, connection);
  }

  /** @param {NonNullable<ReturnType<Hub["unsaved"]>>} batch */
  #store({ replace, records }) {
    const { kv } = this.#storage;
    this.#storage.transactionSync(() => {
      if (replace) for (const [key] of [...kv.list()]) kv.delete(key);
      for (const [key, text] of Object.entries(records)) kv.put(key, text);
    });
    this.#putOffExpiry();
  }

  /** Setting an alarm is a write, so it gets an hour to spare. */
  #putOffExpiry() {
    if (this.#expiresAt >= Date.now() + STORED_MS) return;
    this.#expiresAt = Date.now() + STORED_MS + 3_600_000;
    this.#storage.setAlarm(this.#expiresAt);
  }

  /**
   * @param {Hub} hub
   * @param {number} connection
   */
  #sendFrame(hub, connection) {
    const frame = hub.frame(connection);
    const socket = this.#sockets.get(connection);
    if (frame === "replaced") this.#hangUp(hub, connection, GOING_AWAY);
    else if (frame === "full") this.#hangUp(hub, connection, FULL);
    else if (frame && socket?.readyState === WebSocket.OPEN)
      socket.send(/** @type {Uint8Array<ArrayBuffer>} */ (frame));
  }

  /**
   * @param {Hub} hub
   * @param {number} connection
   * @param {number} code
   */
  #hangUp(hub, connection, code) {
    this.#sockets.get(connection)?.close(code);
    this.#sockets.delete(connection);
    hub.leave(connection);
  }

  /**
   * @param {Request} request
   * @param {string | undefined} id undefined if nobody has opened the room
   * @param {boolean} owner
   */
  #accept(request, id, owner) {
    const query = new URL(request.url).searchParams;
    const viewer = query.get("viewer") ?? "";
    if (request.headers.get("Upgrade")?.toLowerCase() !== "websocket" || !/^[\w-]{1,64}$/.test(viewer)) {
      return new Response("This is no WebSocket, or the viewer id is malformed.\n", { status: 400 });
    }
    const { 0: client, 1: socket } = new /** @type {any} */ (globalThis).WebSocketPair();
    socket.accept();
    const connection = ++this.#lastNumber;
    const seated = id && this.#use(id, (hub) => hub.join(connection, viewer, query.get("lang") ?? "", owner));
    if (seated) this.#listen(id, connection, socket, owner);
    else socket.close(id ? (seated === false ? FULL : CRASHED) : NOT_OPEN);
    const headers = request.headers.has("Sec-WebSocket-Protocol") ? { "Sec-WebSocket-Protocol": SOCKET_PROTOCOL } : {};
    return new Response(null, /** @type {ResponseInit} */ ({ status: 101, webSocket: client, headers }));
  }

  /**
   * @param {string} id
   * @param {number} connection
   * @param {WebSocket} socket
   * @param {boolean} owner
   */
  #listen(id, connection, socket, owner) {
    /** @param {(hub: Hub) => void} work */
    const whileSeated = (work) => this.#sockets.has(connection) && this.#use(id, work);
    /** @param {number} code */
    const leave = (code) =>
      whileSeated((hub) => {
        this.#hangUp(hub, connection, code);
        this.#settle(id, hub);
      });
    const heartbeat = setInterval(() => {
      if (socket.readyState === WebSocket.OPEN) socket.send("");
      else clearInterval(heartbeat);
    }, HEARTBEAT_MS);

    this.#sockets.set(connection, socket);
    for (const end of ["close", "error"]) socket.addEventListener(end, () => leave(GOING_AWAY));
    socket.addEventListener("message", ({ data }) =>
      whileSeated((hub) => {
        if (typeof data !== "string" || data.length > messageBytes(hub, owner)) leave(TOO_LARGE);
        else if (hub.receive(connection, data)) this.#settle(id, hub);
        else this.#sendFrame(hub, connection);
      }),
    );
    whileSeated((hub) => this.#settle(id, hub));
  }

  /**
   * @param {Request} request
   * @param {string} id
   * @param {boolean} owner
   */
  async #command(request, id, owner) {
    const asked = this.#use(id, (hub) => hub);
    if (!asked) return failure();
    const body = await readBody(request, messageBytes(asked, owner));
    if (body === undefined) return refusal(413, "request-too-large", "the request is too large");
    const number = ++this.#lastNumber;
    for (let first = true; this.#hub === asked; first = false) {
      const answer = this.#use(id, (hub) => {
        if (first) hub.request(number, body, owner);
        const answer = hub.step(number);
        this.#settle(id, hub);
        return answer;
      });
      if (answer) return json(answer.status, answer.body);
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    return failure();
  }
}

/**
 * @param {Hub} hub
 * @param {boolean} owner
 */
function messageBytes(hub, owner) {
  return owner ? hub.ownerBytes : hub.audienceBytes;
}

function failure() {
  return refusal(500, "internal", "the room crashed");
}

/** @param {ReturnType<Hub["page"]>} page */
function pageResponse({ html, policy }) {
  return new Response(html, {
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": `${policy}; frame-ancestors 'none'`,
      "Cache-Control": "no-store",
      "Referrer-Policy": "same-origin",
      "X-Content-Type-Options": "nosniff",
    },
  });
}
