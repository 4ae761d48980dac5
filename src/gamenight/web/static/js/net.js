// Talking to the server. Phones sleep, and their connections die without a sign, so nothing is taken on trust.
import { redraw } from "./render.js";
import { page, state } from "./state.js";

const HEARTBEAT = 10_000;
const ANSWER_TIMEOUT = 4_000;

export class Refusal extends Error {
  /** @param {Pick<Server.Refusal, "reason"> & Partial<Server.Refusal>} details @param {number} status 0 if nothing came back */
  constructor(details, status) {
    super(details.reason);
    this.rule = details.rule;
    this.doubt = details.doubt;
    this.status = status;
  }
}

/** @param {string} path under /api/ @param {unknown} [body] @param {number} [timeout] @returns {Promise<any>} */
export async function request(path, body, timeout = 15_000) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), timeout);
  const options = body
    ? { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } }
    : {};
  try {
    const response = await fetch(`/api/${path}`, { ...options, signal: stop.signal });
    const answer = await response.json();
    if (response.ok) return answer;
    throw new Refusal(answer, response.status);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal({ reason: "The game’s computer did not answer. Check the Wi-Fi, then try again." }, 0);
  } finally {
    clearTimeout(timer);
  }
}

const { connection } = state;

/** @param {(update: any) => void} onUpdate */
export function listen(onUpdate) {
  connection.receive = onUpdate;
  connect();
  setInterval(checkIn, HEARTBEAT);
  for (const wake of ["pageshow", "online"]) addEventListener(wake, checkIn);
  document.addEventListener("visibilitychange", checkIn);
}

function connect() {
  const query = page.mode === "screen" ? "?screen" : "";
  connection.socket = new WebSocket(
    `${location.origin.replace("http", "ws")}/api/tables/${page.code}/live${query}`,
  );
  connection.socket.onclose = lost;
  connection.socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    connection.deadline = (clearTimeout(connection.deadline), 0);
    connection.trouble = message.reason ?? "";
    if (message.reason) redraw();
    else connection.failures = 0;
    if (message.code && state.note?.offline) state.note = null;
    if (message.code) connection.receive(message);
  };
  connection.deadline = setTimeout(lost, ANSWER_TIMEOUT);
}

function lost() {
  if (connection.socket) {
    connection.socket.onclose = connection.socket.onmessage = null;
    connection.socket.close();
  }
  connection.socket = null;
  connection.deadline = (clearTimeout(connection.deadline), 0);
  clearTimeout(connection.retry);
  connection.retry = setTimeout(connect, Math.min(3_000, 150 * 2 ** connection.failures++));
  if (connection.failures > 1) {
    connection.trouble ||= "Reconnecting… Nothing is lost.";
    redraw();
  }
}

/** Make sure that the connection is alive, and replace it if it is not. */
export function checkIn() {
  if (connection.socket?.readyState !== WebSocket.OPEN || connection.deadline) return;
  connection.socket.send("?");
  connection.deadline = setTimeout(lost, ANSWER_TIMEOUT);
}
