// Offers turn alerts at a table, and keeps the server's copy of this browser's subscription true.
import { state } from "../../play/static/online/state.js";
import { item } from "../../play/static/table/frame.js";
import { note, say } from "../../play/static/table/notes.js";
import { close, open } from "../../play/static/table/overlay.js";
import { page } from "../../play/static/table/page.js";
import { action, once, redraw, tap } from "../../play/static/table/render.js";
import { h } from "../../web/static/dom.js";
import { Refusal, request } from "../../web/static/net.js";
import { icon } from "../../web/static/pieces.js";

const ASK = "Tell me when it’s my turn";
const DECLINED = "alerts declined";

/** @typedef {"impossible" | "needs icon" | "off" | "on"} Status */

/** @type {Status} */
let status = "impossible";
/** @type {ServiceWorkerRegistration} */
let registration;

/** @param {Status} now */
function become(now) {
  status = now;
  if (state.update) redraw();
}

/** The server's key changes with the passphrase, and a restored backup may lack this browser. */
async function subscribe() {
  /** @type {Server.AlertsStatus} */
  const { server_key } = await request("alerts");
  const key = Uint8Array.from(atob(server_key.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));
  const old = await registration.pushManager.getSubscription();
  if (old && String(new Uint8Array(old.options.applicationServerKey ?? [])) !== String(key))
    await old.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  await request("alerts/subscribe", await registration.pushManager.subscribe(options));
  become("on");
}

/** @param {unknown} error */
function explain(error) {
  const own = "This browser could not set up alerts. Try again, or use another browser.";
  say("bad", error instanceof Refusal ? error.message : own);
}

async function turnOn() {
  // Safari asks only if this is the first thing that a tap does.
  const permission = await Notification.requestPermission();
  if (permission === "granted") {
    await subscribe();
    say("news", "You’ll get an alert when it’s your turn.");
  } else if (permission === "denied") {
    become("impossible");
    say("bad", "Alerts are blocked. To get them, allow notifications for this site in your settings.");
  }
}

async function turnOff() {
  const subscription = await registration.pushManager.getSubscription();
  if (subscription) {
    await request("alerts/unsubscribe", { endpoint: subscription.endpoint });
    await subscription.unsubscribe();
  }
  decline();
  become("off");
  say("news", "Alerts are off.");
}

const decline = () => localStorage.setItem(DECLINED, "yes");

/** @param {() => Promise<void>} change */
function make(change) {
  close();
  once(() => change().catch(explain));
}

const explainIcon = () =>
  open("Alerts on an iPhone", () => [
    h("p", null, "First put Game night on your Home Screen. That needs iOS 16.4 or later."),
    h(
      "ol.stack",
      null,
      h(
        "li",
        null,
        "In Safari, tap ",
        h("b", null, "Share "),
        icon("share"),
        ". It may be under the ••• button.",
      ),
      h("li", null, "Tap ", h("b", null, "Add to Home Screen"), "."),
      h("li", null, "Open Game night from its new icon, and go to your game."),
      h("li", null, "Tap ", h("b", null, ASK), "."),
    ),
  ]);

const ask = () => (status === "needs icon" ? explainIcon() : make(turnOn));
const mayAsk = () => status === "off" || status === "needs icon";

function menuItem() {
  if (status === "on") return item("bell-off", "Stop turn alerts", () => make(turnOff));
  return mayAsk() && item("bell", ASK, ask);
}

/** Until it is taken or put away, wherever there is someone else to wait for. @param {Update} update */
function offer({ mine, seats, finished }) {
  const company = mine.length > 0 && seats.some(({ person }, seat) => person && !mine.includes(seat));
  if (!mayAsk() || !company || finished || localStorage.getItem(DECLINED)) return null;
  return note(
    "ask",
    action("button", [icon("bell"), ASK], ask),
    h("button", { onclick: tap(decline), "aria-label": "No alerts" }, icon("x")),
  );
}

async function clearAlert() {
  if (document.hidden) return;
  for (const alert of await registration.getNotifications({ tag: page.code })) alert.close();
}

async function start() {
  await navigator.serviceWorker.register("/service-worker.js");
  registration = await navigator.serviceWorker.ready;
  // An iPhone has push only in a home-screen app.
  if (!("PushManager" in window)) return become(navigator.standalone === false ? "needs icon" : "impossible");
  if (Notification.permission === "denied") return;
  document.addEventListener("visibilitychange", clearAlert);
  clearAlert();
  if (await registration.pushManager.getSubscription()) await subscribe().catch(() => become("off"));
  else become("off");
}

state.alerts = { menuItem, offer };
// A browser that has no service worker, or refuses one, is offered nothing.
if (location.protocol === "https:") start().catch(() => {});
