import { Banner } from "./banner.js";
import { decodeFrame } from "./frame.js";
import { Outbox } from "./outbox.js";
import { openSocket } from "./socket.js";
import { openWorker } from "./worker-link.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {{command: object} | {control: string, value?: string}} Action */

/**
 * What a transport is given. It calls `outbox.open` when it can carry messages.
 * @typedef {object} Link
 * @property {DOMStringMap} settings the banner's data attributes
 * @property {Banner} banner
 * @property {Outbox} outbox
 * @property {(bytes: Uint8Array) => Frame} receive takes a frame from the room
 */

/**
 * Joins the page to its room, in whichever host. `send` works at once: an action waits in the
 * outbox until the room has applied it. Call `onFrame` before yielding, or the first frame is missed.
 * @param {ParentNode} root holds the connection banner
 * @returns {{send: (action: Action) => void, onFrame: (listener: (frame: Frame) => void) => void}}
 */
export function connect(root) {
  const element = /** @type {HTMLElement} */ (root.querySelector("[data-connection]"));
  const settings = element.dataset;
  const banner = new Banner(element);
  const outbox = new Outbox(Number(settings.maxMessageBytes));
  /** @type {((frame: Frame) => void)[]} */
  const listeners = [];

  /** @param {Uint8Array} bytes */
  function receive(bytes) {
    const frame = decodeFrame(bytes);
    outbox.settle(frame.applied);
    // Acknowledging at the next paint gives a slow page fewer frames, and a hidden one none.
    requestAnimationFrame(() => outbox.acknowledge(frame.number));
    for (const listener of listeners) listener(frame);
    banner.show("ready");
    return frame;
  }

  (settings.socket ? openSocket : openWorker)({ settings, banner, outbox, receive });
  return {
    send(action) {
      if (!outbox.add(action)) banner.notify("too-large");
    },
    onFrame(listener) {
      listeners.push(listener);
    },
  };
}
