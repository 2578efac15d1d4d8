// mqlab.js: defines <mq-lab>, and upgrades fenced blocks of language mqlab. docs/embedding.md is its reference.
// The export puts it at the site's root. It imports nothing until an embed nears the viewport.

/**
 * What server/embed.go writes in: the words that are needed without the engine, and what attributes may name.
 * @typedef {object} Facts
 * @property {Record<string, Record<string, string>>} words by language and key
 * @property {string[]} lessons
 * @property {{stage: string[], controls: string[], panels: string[]}} parts
 */
const FACTS = /** @type {Facts} */ (JSON.parse("{}"));
const SITE = new URL(".", import.meta.url);
const [FIGURE_HEIGHT, COCKPIT_HEIGHT] = [420, 680];
const NEAR = "600px";

const STYLE = new CSSStyleSheet();
STYLE.replaceSync(`
:host { display: block; height: var(--mqlab-height); margin: 16px 0; contain: inline-size }
:host([hidden]) { display: none }
:host([theme="light"]) .frame { color-scheme: light }
:host([theme="auto"]) .frame { color-scheme: light dark }
:host([theme="dark"]) .frame { color-scheme: dark }
.frame {
  all: initial; color-scheme: inherit; visibility: inherit; direction: ltr;
  position: relative; isolation: isolate; display: block; box-sizing: border-box; height: 100%; overflow: clip;
  border: 1px solid light-dark(#dedcd4, #303846); border-radius: 14px; background: light-dark(#f5f4ef, #12151c);
  color: light-dark(#1c2330, #e7eaf0); font: 14px / 1.4 system-ui, sans-serif;
}
.cover { position: absolute; inset: 0; display: flex; flex-direction: column; gap: 10px; align-items: center; justify-content: center }
.cover[role] { z-index: 200; padding: 16px; background: inherit; overflow: auto; justify-content: safe center }
.cover p { margin: 0; max-width: 100%; white-space: pre-wrap; overflow-wrap: anywhere }
.cover a { color: inherit }
.cover b { color: light-dark(#b3261e, #ff938a) }
::slotted(img), ::slotted(picture) { width: 100%; height: 100%; object-fit: contain }
`);

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

class MqLab extends HTMLElement {
  static observedAttributes = ["lesson", "step", "src", "lang", "show", "hide", "events", "height"];

  #frame = make("div", { className: "frame", part: "frame" });
  #size = new CSSStyleSheet();
  #isCockpit = false;
  #nearing = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && this.#open(), {
    rootMargin: NEAR,
  });
  /** @type {AbortController | undefined} ends the present room */
  #life;
  /** @type {Promise<import("./open.js").Embed> | undefined} */
  #embed;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [STYLE, this.#size];
    shadow.append(this.#frame);
  }

  connectedCallback() {
    if (!this.#life) this.#reset();
  }

  disconnectedCallback() {
    // An element that is only being moved keeps its world.
    queueMicrotask(() => this.isConnected || this.#close());
  }

  /** @type {(name: string, before: string | null, after: string | null) => void} */
  attributeChangedCallback(name, before, after) {
    if (before === after || !this.#life) return;
    if (name === "height") this.#fit(this.#isCockpit);
    else this.#reset();
  }

  /** Resolves once the first picture is live. Like each method, it loads the embed wherever it is. */
  get ready() {
    return this.#open().then(() => {});
  }

  /** @param {object} command a script line without `at`. A refusal rejects with its reason. */
  async send(command) {
    await (await this.#open()).act({ command });
  }

  async play() {
    await (await this.#open()).act({ control: "play" });
  }

  async pause() {
    await (await this.#open()).act({ control: "pause" });
  }

  async restart() {
    await (await this.#open()).act({ control: "restart" });
  }

  get #lang() {
    const block = /** @type {ShadowRoot} */ (this.getRootNode()).host;
    const lang = (this.closest("[lang]") ?? block?.closest("[lang]"))?.getAttribute("lang") ?? "";
    return /^zh\b/i.test(lang) ? "zh" : "en";
  }

  /** @type {import("./open.js").Say} */
  #say = (key, args = {}) => FACTS.words[this.#lang][key].replace(/\{(\w+)\}/g, (_, name) => args[name]);

  /** @param {boolean} isCockpit */
  #fit(isCockpit) {
    this.#isCockpit = isCockpit;
    const asked = Number.parseInt(this.getAttribute("height") ?? "", 10);
    const height = asked > 0 ? asked : isCockpit ? COCKPIT_HEIGHT : FIGURE_HEIGHT;
    this.#size.replaceSync(`:host { --mqlab-height: ${height}px }`);
  }

  #close() {
    this.#nearing.disconnect();
    this.#life?.abort();
    this.#life = this.#embed = undefined;
  }

  #reset() {
    this.#close();
    this.#life = new AbortController();
    // A guess, so that the page does not move later. Only the engine knows what a file holds.
    const inline = this.querySelector("script")?.textContent;
    this.#fit(this.matches("[lesson], [show], [hide]") || Boolean(inline && !/\bview"?\s*:/.test(inline)));
    const waiting = this.querySelector(":scope > :not(script)") ? make("slot", {}) : this.#say("connection.progress");
    this.#frame.replaceChildren(make("div", { className: "cover" }, waiting));
    this.#nearing.observe(this);
  }

  #open() {
    if (!this.#life) return Promise.reject(new Error("this mq-lab is not in a document"));
    if (this.#embed) return this.#embed;
    this.#nearing.disconnect();
    const { signal } = this.#life;
    const fail = (/** @type {Error} */ error) => signal.aborted || this.#fail(error);
    const url = new URL("static/js/embed/open.js", SITE).href;
    this.#embed = import(url)
      .catch(() => Promise.reject(new Error(this.#say("embed.unreachable", { url }))))
      .then((/** @type {typeof import("./open.js")} */ { open }) => {
        const [frame, lang, say, fit] = [this.#frame, this.#lang, this.#say, this.#fit.bind(this)];
        const { parts, lessons } = FACTS;
        return open({ element: this, frame, site: SITE, lang, parts, lessons, signal, say, fit, fail });
      });
    this.#embed.catch(fail);
    return this.#embed;
  }

  /** @param {Error & {sandbox?: string}} error with the address at which its scenario can be mended */
  #fail(error) {
    const { message, sandbox } = error;
    this.#life?.abort(error);
    const retry = make("button", { type: "button", onclick: () => this.#reset() }, this.#say("connection.retry"));
    const lines = [make("b", {}, this.#say("embed.failed")), make("p", {}, message), retry];
    if (sandbox) lines.push(make("a", { href: sandbox, target: "_blank" }, this.#say("embed.mend")));
    this.#frame.replaceChildren(make("div", { className: "cover", role: "alert" }, ...lines));
    this.dispatchEvent(new CustomEvent("mq-error", { detail: { message }, bubbles: true, composed: true }));
  }
}

const BLOCK_STYLE = new CSSStyleSheet();
BLOCK_STYLE.replaceSync(`:host { all: unset !important; display: block !important }`);
/** @type {WeakMap<Element, {lab: HTMLElement, text: string}>} */
const upgraded = new WeakMap();

/** @type {(node: Node) => string} some highlighters end their lines with br */
const textOf = (node) =>
  node.nodeName === "BR" ? "\n" : node instanceof Text ? node.data : [...node.childNodes].map(textOf).join("");

/** @type {Set<Element>} those whose embed stands beside them, and so would outlive them */
const hiddenBlocks = new Set();

function upgradeBlocks() {
  for (const block of [...hiddenBlocks].filter(({ isConnected }) => !isConnected)) {
    upgraded.get(block)?.lab.remove();
    for (const blocks of [upgraded, hiddenBlocks]) blocks.delete(block);
  }
  for (const code of document.querySelectorAll(":is(.language-mqlab, pre.mqlab) code, pre > code.language-mqlab")) {
    const block = /** @type {HTMLElement} */ (code.closest("div.language-mqlab") ?? code.closest("pre") ?? code);
    const [text, before] = [textOf(code), upgraded.get(block)];
    if (before?.text === text) continue;
    const lab = make("mq-lab", {}, make("script", { type: "text/yaml" }, text));
    upgraded.set(block, { lab, text });
    if (before) before.lab.replaceWith(lab);
    else if (block.localName === "div") {
      // A shadow root leaves the block's own nodes alone, for the framework that has yet to hydrate them.
      const shadow = block.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [BLOCK_STYLE];
      shadow.append(lab);
    } else {
      block.style.setProperty("display", "none", "important");
      block.after(lab);
      hiddenBlocks.add(block);
    }
  }
}

if (!customElements.get("mq-lab")) {
  customElements.define("mq-lab", MqLab);
  upgradeBlocks();
  new MutationObserver(upgradeBlocks).observe(document, { childList: true, characterData: true, subtree: true });
}
