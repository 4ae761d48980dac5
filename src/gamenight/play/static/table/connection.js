// Live updates. Phones sleep, and their connections die without a sign, so nothing is taken on trust.
// On some phones a WebSocket is refused or never opens, so the page polls whenever it has none that works.
import { Refusal, request } from "../../../web/static/net.js";
import { redraw } from "./render.js";
import { page, state } from "./state.js";

const HEARTBEAT = 10_000; // also how long the server holds a poll
const ANSWER_TIMEOUT = 4_000;
const SOCKETS_HEAD_START = 500;
const SOCKET_RETRY_WHILE_POLLING = 30_000;
const OVERDUE_POLL = 1_000;
const NEEDS_PASSPHRASE = 401;

const { connection } = state;
const PATH = `tables/${page.code}/live${page.mode === "screen" ? "?screen" : ""}`;
const PAGE_ID = crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {(update: any) => void} onUpdate */
export function listen(onUpdate) {
  connection.receive = onUpdate;
  openSocket();
  pollIn(SOCKETS_HEAD_START);
  setInterval(checkSocket, HEARTBEAT);
  for (const wake of ["pageshow", "online"]) addEventListener(wake, checkIn);
  document.addEventListener("visibilitychange", checkIn);
}

/** Make sure that the connection is alive, and replace it if it is not. */
export function checkIn() {
  checkSocket();
  if (connection.poll) pollIn(OVERDUE_POLL);
}

/** @param {number} failures */
const backOff = (failures) => Math.min(3_000, 150 * 2 ** failures);

/** @param {string} trouble */
function showTrouble(trouble) {
  if (trouble === connection.trouble) return;
  connection.trouble = trouble;
  redraw();
}

/** @param {any[]} updates */
function heard(updates) {
  connection.failures = 0;
  showTrouble("");
  for (const update of updates) {
    // A log only grows, unless the host has restored a backup. Then nothing that the page holds is still true.
    if (update.number < connection.lastNumber) return location.reload();
    connection.lastNumber = update.number;
    if (state.note?.offline) state.note = null;
    connection.receive(update);
  }
}

function openSocket() {
  connection.socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/${PATH}`);
  connection.socket.onclose = loseSocket;
  connection.socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    connection.deadline = (clearTimeout(connection.deadline), 0);
    if (message.reason) return showTrouble(message.reason);
    connection.socketFailures = 0;
    stopPolling();
    heard(message.code ? [message] : []);
  };
  connection.deadline = setTimeout(loseSocket, ANSWER_TIMEOUT);
}

function checkSocket() {
  if (connection.socket?.readyState !== WebSocket.OPEN || connection.deadline) return;
  connection.socket.send("?");
  connection.deadline = setTimeout(loseSocket, ANSWER_TIMEOUT);
}

function loseSocket() {
  if (connection.socket) {
    connection.socket.onclose = connection.socket.onmessage = null;
    connection.socket.close();
  }
  connection.socket = null;
  connection.deadline = (clearTimeout(connection.deadline), 0);
  const onlySocketsFail = connection.socketFailures > 1 && connection.poll && !connection.failures;
  setTimeout(openSocket, onlySocketsFail ? SOCKET_RETRY_WHILE_POLLING : backOff(connection.socketFailures));
  if (!connection.socketFailures++ && !connection.poll) pollIn(0);
}

/** @param {number} wait */
function pollIn(wait) {
  clearTimeout(connection.nextPoll);
  connection.nextPoll = setTimeout(poll, wait);
}

function stopPolling() {
  clearTimeout(connection.nextPoll);
  connection.poll?.abort();
  connection.poll = null;
}

/** @param {boolean} afresh whether an answer may have been missed */
async function poll(afresh = true) {
  stopPolling();
  const own = (connection.poll = new AbortController());
  /** @type {Server.Poll} */
  const wish = { page: PAGE_ID, afresh };
  const answer = await request(PATH, wish, ANSWER_TIMEOUT + (afresh ? 0 : HEARTBEAT), own).catch(
    (refusal) => refusal,
  );
  if (own !== connection.poll) return;
  if (answer instanceof Refusal) {
    // The host has set a new passphrase. This same address asks for it.
    if (answer.status === NEEDS_PASSPHRASE) return location.reload();
    pollIn(backOff(connection.failures++));
    if (answer.status) showTrouble(answer.message);
    else if (connection.failures > 1) showTrouble("Reconnecting… Nothing is lost.");
  } else {
    poll(false);
    heard(answer);
  }
}
