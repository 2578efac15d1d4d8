// Brings an <mq-lab> to life, once loader.js finds it near the viewport.
import { FIELDS } from "../shell/shortcuts.js";
import { buildFigure } from "./figure.js";
import { loadEngine, openRoom } from "./room.js";
import { leadingToSandbox, readSource } from "./source.js";

/** @typedef {import("../connection/connect.js").Action} Action */
/** @typedef {import("../connection/connect.js").Connection} Connection */
/** @typedef {(key: string, args?: Record<string, string>) => string} Say */

/**
 * What the element hands over.
 * @typedef {object} Host
 * @property {HTMLElement} element
 * @property {HTMLElement} frame in its shadow root
 * @property {URL} site
 * @property {string} lang
 * @property {{stage: string[], controls: string[], panels: string[]}} parts
 * @property {string[]} lessons
 * @property {AbortSignal} signal
 * @property {Say} say
 * @property {(isCockpit: boolean) => void} fit
 * @property {(error: Error) => void} fail shows it in place, and aborts the signal
 */

/**
 * A figure or a cockpit, built and not yet in the page.
 * @typedef {object} Screen
 * @property {HTMLElement} root
 * @property {CSSStyleSheet[]} sheets
 * @property {(connection: Connection) => number} mount returns the id of the last action that its first picture needs
 * @property {string} [autoplay] the control that sets it going
 */

/** @typedef {{act: (action: Action) => Promise<void>}} Embed */

/** @type {WeakMap<Host["frame"], CSSStyleSheet[]>} the loader's own */
const baseSheets = new WeakMap();

/**
 * @param {Host} host
 * @returns {Promise<Embed>}
 */
export async function open(host) {
  const { element, frame, lang, signal } = host;
  /** @type {(name: string, detail?: object) => void} */
  const report = (name, detail) =>
    void element.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  /** @type {Promise<never>} */
  const ended = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  ended.catch(() => {});
  /** @type {<T>(work: Promise<T>) => Promise<T>} */
  const alive = (work) => Promise.race([ended, work]);

  signal.throwIfAborted();
  const engine = loadEngine(host);
  engine.catch(() => {}); // a mistake in the source is told first
  const source = await alive(readSource(host));
  const { bytes, work, hasCommands } = source;
  const mendable = leadingToSandbox(host, source);
  const words = await alive(engine);
  const room = openRoom(mendable, {
    opening: {
      source: bytes,
      lang,
      words,
      isLesson: element.hasAttribute("lesson"),
      mayBeFigure: !hasCommands && !element.matches("[show], [hide]"),
      reportsEvents: element.hasAttribute("events"),
    },
    onEvents(json) {
      for (const event of JSON.parse(new TextDecoder().decode(json))) report("mq-event", event);
    },
  });
  const isFigure = (await alive(room.firstFrame)).regions.has("picture");
  host.fit(!isFigure);
  const screen = await alive(
    isFigure ? buildFigure(host) : import("./cockpit.js").then((m) => m.buildCockpit(mendable, work, report)),
  );

  const shadow = /** @type {ShadowRoot} */ (frame.getRootNode());
  const base = baseSheets.get(frame) ?? [...shadow.adoptedStyleSheets];
  baseSheets.set(frame, base);
  shadow.adoptedStyleSheets = [...base, ...screen.sheets];
  screen.root.lang = lang;
  screen.root.style.setProperty("visibility", "hidden");
  frame.append(screen.root);
  keepKeysInside(screen.root);
  const needed = screen.mount(room);
  const applied = watchApplied(room);
  room.begin();
  await alive(applied(needed));
  frame.querySelector(".cover")?.remove();
  screen.root.style.removeProperty("visibility");

  let autoplay = autoplays(element) ? screen.autoplay : undefined;
  watchVisibility(host, room.sleep, () => {
    if (autoplay) room.send({ control: autoplay });
    autoplay = undefined;
  });
  screen.root.addEventListener("click", () => {
    autoplay = undefined;
  });
  report("mq-ready");

  // One at a time, since a frame tells only of the last action's refusal.
  let queue = Promise.resolve();
  return {
    act(action) {
      if ("control" in action) autoplay = undefined;
      const acted = queue.then(async () => {
        const id = room.send(action);
        if (!id) throw new Error(host.say("connection.too-large"));
        await alive(applied(id));
        const refusal = screen.root.querySelector('[data-region="refusal"] span');
        if (refusal) throw new Error(refusal.lastChild?.textContent?.trim());
      });
      queue = acted.catch(() => {});
      return acted;
    },
  };
}

/** @param {HTMLElement} element */
function autoplays(element) {
  const asked = element.getAttribute("autoplay");
  return asked === null ? !matchMedia("(prefers-reduced-motion: reduce)").matches : asked !== "false";
}

/**
 * @param {Connection} connection
 * @returns {(id: number) => Promise<void>} waits, for one action at a time, until the picture shows it
 */
function watchApplied({ onFrame }) {
  let [latest, check] = [0, () => {}];
  onFrame(({ applied }) => {
    latest = applied;
    check();
  });
  return (id) =>
    new Promise((resolve) => {
      check = () => latest >= id && resolve();
      check();
    });
}

/**
 * The room sleeps while it is off screen. It is in full sight once most of it shows, or it fills half the window.
 * @param {Host} host
 * @param {(asleep: boolean) => void} sleep
 * @param {() => void} onFullyVisible
 */
function watchVisibility({ element, signal }, sleep, onFullyVisible) {
  let asleep = true;
  const observer = new IntersectionObserver(
    (entries) => {
      const { isIntersecting, intersectionRatio, intersectionRect } = entries[entries.length - 1];
      if (asleep === isIntersecting) sleep(!asleep);
      asleep = !isIntersecting;
      if (intersectionRatio >= 0.6 || intersectionRect.height > innerHeight / 2) onFullyVisible();
    },
    { threshold: [0, 0.15, 0.3, 0.45, 0.6] },
  );
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * Outside the shadow root a key seems to come from the element, so the page would take typing for its shortcuts.
 * @param {HTMLElement} root
 */
function keepKeysInside(root) {
  for (const type of /** @type {const} */ (["keydown", "keyup", "keypress"])) {
    root.addEventListener(type, (event) => {
      if (event.key !== "Escape" && /** @type {Element} */ (event.target).closest(FIELDS)) event.stopPropagation();
    });
  }
}
