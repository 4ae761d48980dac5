// Live updates. Phones sleep, and their connections die without a sign, so nothing is taken on trust.
// On some phones a WebSocket is refused or never opens, so the page polls whenever it has none that works.
import { hasOtherScreens } from "../../../web/static/edition.js";
import { Refusal, request } from "../../../web/static/net.js";
import { clearOfflineNote } from "./notes.js";
import { page } from "./page.js";
import { redraw } from "./render.js";

const HEARTBEAT = 10_000; // also how long the server holds a poll
const ANSWER_TIMEOUT = 4_000;
const SOCKETS_HEAD_START = 500;
const SOCKET_RETRY_WHILE_POLLING = 30_000;
const OVERDUE_POLL = 1_000;
const NEEDS_PASSPHRASE = 401;

const PATH = `tables/${page.code}/live${page.mode === "screen" ? "?screen" : ""}`;
const PAGE_ID = crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @type {(update: any) => void} */
let onUpdate = () => {};
let lastNumber = 0;
let trouble = "";

/** @type {WebSocket | null} */
let socket = null;
let socketFailures = 0;
/** The timer for the socket's next sign of life. */
let deadline = 0;

/** The latest poll, while the page has no socket that works. @type {AbortController | null} */
let latestPoll = null;
let nextPoll = 0;
/** Since anything was last heard. */
let pollFailures = 0;

/** In words, or empty while all is well. */
export const connectionTrouble = () => trouble;

/** Show an update that came as the answer to a request. @param {unknown} update */
export const receive = (update) => onUpdate(update);

/** @param {(update: any) => void} show */
export function listen(show) {
  onUpdate = show;
  if (hasOtherScreens) openSocket();
  pollIn(socket ? SOCKETS_HEAD_START : 0);
  setInterval(checkSocket, HEARTBEAT);
  for (const wake of ["pageshow", "online"]) addEventListener(wake, checkIn);
  document.addEventListener("visibilitychange", () => {
    checkIn();
    tellView();
  });
}

/** The server alerts only those who are not looking. It is told at once, since a hidden page may be frozen. */
function tellView() {
  if (socket?.readyState === WebSocket.OPEN) socket.send(document.visibilityState);
  if (latestPoll && document.hidden) poll();
}

/** Make sure that the connection is alive, and replace it if it is not. */
export function checkIn() {
  checkSocket();
  if (latestPoll) pollIn(OVERDUE_POLL);
}

/** @param {number} failures */
const backOff = (failures) => Math.min(3_000, 150 * 2 ** failures);

/** @param {string} words */
function showTrouble(words) {
  if (words === trouble) return;
  trouble = words;
  redraw();
}

/** @param {any[]} updates */
function heard(updates) {
  pollFailures = 0;
  showTrouble("");
  for (const update of updates) {
    // A log only grows, unless the host has restored a backup. Then nothing that the page holds is still true.
    if (update.number < lastNumber) return location.reload();
    lastNumber = update.number;
    clearOfflineNote();
    onUpdate(update);
  }
}

function clearDeadline() {
  clearTimeout(deadline);
  deadline = 0;
}

function openSocket() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/${PATH}`);
  socket.onopen = tellView;
  socket.onclose = loseSocket;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    clearDeadline();
    if (message.reason) return showTrouble(message.reason);
    socketFailures = 0;
    stopPolling();
    heard(message.code ? [message] : []);
  };
  deadline = setTimeout(loseSocket, ANSWER_TIMEOUT);
}

function checkSocket() {
  if (socket?.readyState !== WebSocket.OPEN || deadline) return;
  socket.send(document.visibilityState);
  deadline = setTimeout(loseSocket, ANSWER_TIMEOUT);
}

function loseSocket() {
  if (socket) {
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
  }
  socket = null;
  clearDeadline();
  const onlySocketsFail = socketFailures > 1 && latestPoll && !pollFailures;
  setTimeout(openSocket, onlySocketsFail ? SOCKET_RETRY_WHILE_POLLING : backOff(socketFailures));
  if (!socketFailures && !latestPoll) pollIn(0);
  socketFailures++;
}

/** @param {number} wait */
function pollIn(wait) {
  clearTimeout(nextPoll);
  nextPoll = setTimeout(poll, wait);
}

function stopPolling() {
  clearTimeout(nextPoll);
  latestPoll?.abort();
  latestPoll = null;
}

/** @param {boolean} afresh whether an answer may have been missed */
async function poll(afresh = true) {
  stopPolling();
  const own = new AbortController();
  latestPoll = own;
  /** @type {Server.Poll} */
  const wish = { page: PAGE_ID, afresh, in_view: !document.hidden };
  const answer = await request(PATH, wish, ANSWER_TIMEOUT + (afresh ? 0 : HEARTBEAT), own).catch(
    (refusal) => refusal,
  );
  if (own !== latestPoll) return;
  if (answer instanceof Refusal) {
    // The host has set a new passphrase. This same address asks for it.
    if (answer.status === NEEDS_PASSPHRASE) return location.reload();
    pollIn(backOff(pollFailures));
    pollFailures++;
    if (answer.status) showTrouble(answer.message);
    else if (pollFailures > 1) showTrouble("Reconnecting… Nothing is lost.");
  } else {
    poll(false);
    heard(answer);
  }
}
