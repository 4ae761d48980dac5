// All that a page remembers is in this one object. Each kind of page adds its own fields with `extendState`.

export const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** What the server wrote into the page about this table, and about the move that a review linked to. */
export const page =
  /** @type {Readonly<Record<"code" | "title" | "game" | "folder" | "rules" | "link" | "passphrase" | "mode" | "hides" | "phrases" | "constants", string> & Partial<Record<"made" | "played" | "better" | "seat", string>>>} */ (
    root?.dataset
  );

export const state = {
  /** @type {() => Child} */
  draw: () => null,
  input: {
    fingerDown: false,
    redrawOwed: false,
    byKeyboard: false,
    inTap: false,
    /** @type {WeakMap<Element, string>} */
    meanings: new WeakMap(),
    /** Controls that have only just changed, by the redraw that changed them. @type {Set<Set<Element>>} */
    unsettled: new Set(),
  },
  /** @type {Moment | null} */
  moment: null,
  /** What the family's record says of the result, and the table's number when it was asked for. */
  resultNews: { number: -1, lines: /** @type {string[]} */ ([]) },
  /** Requests on their way, or only just answered. */
  sending: 0,
  /** Each looks for the effect of one such request. @type {Set<() => void>} */
  afterRedraw: new Set(),
  connection: {
    /** @type {WebSocket | null} */
    socket: null,
    /** @type {(update: any) => void} */
    receive: () => {},
    lastNumber: 0,
    trouble: "",
    socketFailures: 0,
    /** For the socket's next sign of life. */
    deadline: 0,
    /** The latest poll, while the page has no socket that works. @type {AbortController | null} */
    poll: null,
    nextPoll: 0,
    /** Of polls, since anything was last heard. */
    failures: 0,
  },
  /**
   * `parts` draws richer words in place of the text, and a button.
   * @type {{kind: "bad" | "hint" | "news", text: string, parts?: () => [Child, Child], rule?: string | null, offline?: boolean} | null}
   */
  note: null,
  /** @type {{title: string, content: () => Child, opener: Element | null, isQuestion?: boolean} | null} */
  overlay: null,
  /** @type {HTMLElement | null} */
  rulebook: null,
  /** @type {AudioContext | null} */
  audio: null,
};

/** @template {object} T @param {T} own */
export const extendState = (own) => Object.assign(state, own);
