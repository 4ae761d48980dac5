// Requests to the server, and its refusals.
import { NO_ANSWER } from "./edition.js";

export class Refusal extends Error {
  /** @param {Pick<Server.Refusal, "reason"> & Partial<Server.Refusal>} details @param {number} status 0 if nothing came back */
  constructor(details, status) {
    super(details.reason);
    this.rule = details.rule;
    this.doubt = details.doubt;
    this.status = status;
  }
}

/**
 * @param {string} path under /api/ @param {unknown} [body] @param {number} [timeout] @param {AbortController} [stop]
 * @returns {Promise<any>}
 */
export async function request(path, body, timeout = 15_000, stop = new AbortController()) {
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
    throw new Refusal({ reason: NO_ANSWER }, 0);
  } finally {
    clearTimeout(timer);
  }
}
