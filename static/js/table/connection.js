/** The table's socket: stays connected by itself, and sends each tap until the server has answered it. */

import { ServerClock } from "./clock.js";

const SILENCE_MS = 8000;
const MISSED_HEARTBEAT_MS = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const FAILURES_BEFORE_LOST = 6;
const RESEND_MS = 1000;
const SIGNED_OUT = 4401;

/**
 * @typedef {"live" | "reconnecting" | "lost" | "signed-out" | "removed"} Link A lost one is still being retried.
 * @typedef {object} Listener
 * @property {(state: import("./types.js").State) => void} onState
 * @property {(frame: {type: string}) => void} onFrame Hears every frame that is no state.
 * @property {(link: Link) => void} onLink
 * @property {(message: string) => void} onRefused
 */

/** `crypto.randomUUID` is missing on plain HTTP. */
function tapId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("-");
}

export class Connection {
  clock = new ServerClock();
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, string>} Frames by their id. */
  #unanswered = new Map();
  /** @type {Map<string, (refusal: string | null) => void>} Who waits for each request's answer. */
  #askers = new Map();
  /** @type {number | null} Null until this socket has brought a state. */
  #version = null;
  #heardAt = 0;
  #failures = 0;
  #timer = 0;
  #signedOut = false;
  #removed = false;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.#listener = listener;
    // A socket does not outlive its network, however lately it was heard from.
    for (const type of ["online", "offline"]) addEventListener(type, () => this.#startOver());
    addEventListener("pageshow", () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
    this.#open();
  }

  /** @param {import("./types.js").Command} command */
  act(command) {
    const id = tapId();
    this.#unanswered.set(id, JSON.stringify({ type: "act", id, ...command }));
    this.#send(id);
  }

  /**
   * @param {import("./types.js").Request} request
   * @returns {Promise<string | null>} Why it was refused, or null once it is stored.
   */
  request(request) {
    const id = tapId();
    this.#unanswered.set(id, JSON.stringify({ ...request, id }));
    this.#send(id);
    return new Promise((resolve) => this.#askers.set(id, resolve));
  }

  /**
   * @param {string} id
   * @param {string | null} refusal
   */
  #answer(id, refusal) {
    const asker = this.#askers.get(id);
    this.#askers.delete(id);
    this.#unanswered.delete(id);
    if (asker) asker(refusal);
    else if (refusal !== null) this.#listener.onRefused(refusal);
  }

  /** @param {string} id */
  #send(id) {
    const frame = this.#unanswered.get(id);
    if (frame && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(frame);
  }

  #open() {
    const socket = new WebSocket(this.#url);
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = (closing) => {
      this.#signedOut = closing.code === SIGNED_OUT;
      this.#lose();
    };
    this.#socket = socket;
    this.#version = null;
    this.#expectMore();
  }

  #expectMore() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#lose(), SILENCE_MS);
  }

  /** Gives the socket up without waiting for it to close, which a dead one can take minutes to do. */
  #lose() {
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    clearTimeout(this.#timer);
    const retrying = this.#failures < FAILURES_BEFORE_LOST ? "reconnecting" : "lost";
    const ended = this.#removed ? "removed" : "signed-out";
    this.#listener.onLink(this.#signedOut ? ended : retrying);
    if (this.#signedOut) return;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // Chance keeps a roomful of phones from returning in the same instant.
    this.#timer = window.setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
  }

  /** Timers stand still on a locked phone, so look at the socket as soon as the page is back. */
  #wake() {
    if (document.hidden) return;
    if (this.#socket && Date.now() - this.#heardAt < MISSED_HEARTBEAT_MS) return;
    this.#startOver();
  }

  #startOver() {
    if (this.#signedOut) return;
    this.#failures = 0;
    this.#lose();
  }

  /** @param {any} frame */
  #receive(frame) {
    if (frame.type === "removed") this.#removed = true;
    this.#expectMore();
    if (typeof frame.now === "number") this.clock.hear(frame.now);
    if (frame.type === "state") this.#receiveState(frame);
    else this.#listener.onFrame(frame);
    if (frame.type === "ack") this.#answer(frame.id, null);
    else if (frame.type === "refused" && frame.code === "unavailable") {
      setTimeout(() => this.#send(frame.id), RESEND_MS);
    } else if (frame.type === "refused") this.#answer(frame.id, frame.worded ?? frame.message);
  }

  /** @param {import("./types.js").State} state */
  #receiveState(state) {
    if (this.#version !== null && state.version < this.#version) return;
    const first = this.#version === null;
    this.#version = state.version;
    if (first) {
      this.#failures = 0;
      for (const id of this.#unanswered.keys()) this.#send(id);
      this.#listener.onLink("live");
    }
    this.#listener.onState(state);
  }
}
