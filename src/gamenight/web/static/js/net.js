// Talking to the server. Phones sleep, and their connections die without a sign, so nothing is taken on trust.
import { page, redraw } from "./stage.js";

const HEARTBEAT = 10_000;
const PATIENCE = 4_000;

export class Refusal extends Error {
  /** @param {{reason: string, rule?: string | null, doubt?: boolean}} details @param {number} status 0 if nothing came back */
  constructor(details, status) {
    super(details.reason);
    this.rule = details.rule;
    this.doubt = details.doubt;
    this.status = status;
  }
}

/** @param {string} path under /api/ @param {unknown} [body] @param {number} [patience] @returns {Promise<any>} */
export async function ask(path, body, patience = 15_000) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  const request = body
    ? { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } }
    : {};
  try {
    const response = await fetch(`/api/${path}`, { ...request, signal: stop.signal });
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

export const connection = { trouble: "" };

/** @type {WebSocket | undefined} */
let socket;
/** @type {(picture: any) => void} */
let receive;
let [failures, deadline, retry] = [0, 0, 0];

/** @param {(picture: any) => void} onPicture */
export function listen(onPicture) {
  receive = onPicture;
  connect();
  setInterval(checkIn, HEARTBEAT);
  for (const wake of ["pageshow", "online"]) addEventListener(wake, checkIn);
  document.addEventListener("visibilitychange", checkIn);
}

function connect() {
  const query = page.mode === "screen" ? "?screen" : "";
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${page.code}/live${query}`);
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    deadline = (clearTimeout(deadline), 0);
    connection.trouble = message.reason ?? "";
    if (message.reason) redraw();
    else failures = 0;
    if (message.code) receive(message);
  };
  deadline = setTimeout(lost, PATIENCE);
}

function lost() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = undefined;
  deadline = (clearTimeout(deadline), 0);
  clearTimeout(retry);
  retry = setTimeout(connect, Math.min(3_000, 150 * 2 ** failures++));
  if (failures > 1) {
    connection.trouble ||= "Reconnecting… Nothing is lost.";
    redraw();
  }
}

/** Make sure that the connection is alive, and replace it if it is not. */
export function checkIn() {
  if (socket?.readyState !== WebSocket.OPEN || deadline) return;
  socket.send("?");
  deadline = setTimeout(lost, PATIENCE);
}
