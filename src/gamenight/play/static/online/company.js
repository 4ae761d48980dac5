// What players say to each other, and the link to their video call.
import { h } from "../../../web/static/dom.js";
import { Refusal } from "../../../web/static/net.js";
import { icon } from "../../../web/static/pieces.js";
import { colorOf, player } from "../../../web/static/players.js";
import { announce } from "../table/alerts.js";
import { postAction } from "../table/api.js";
import { sendButtons } from "../table/invitation.js";
import { close, currentPanel, open } from "../table/overlay.js";
import { page } from "../table/page.js";
import { action, isSending, once, redraw } from "../table/render.js";

const LONGEST_LINE = 120;

/** @type {string[]} */
const PHRASES = JSON.parse(page.phrases);

/** @type {Server.Reaction[]} */
let shown = [];
/** Why the open panel's last request was refused. */
let refusal = "";

/** @param {Server.Reaction} line */
function hide(line) {
  shown = shown.filter((other) => other !== line);
  redraw();
}

/** A bubble stays long enough to be read, and waits for a page that is out of view. @param {Server.Reaction} line */
function hideOnceRead(line) {
  if (document.hidden)
    return document.addEventListener("visibilitychange", () => hideOnceRead(line), { once: true });
  setTimeout(() => hide(line), 3_500 + 60 * line.text.length);
}

/** @param {Update} before @param {Update} now */
export function showNewLines(before, now) {
  for (const line of now.reactions.filter(({ id }) => !before.reactions.some((old) => old.id === id))) {
    shown = [...shown.filter(({ name }) => name !== line.name), line];
    announce(`${line.name}: ${line.text}`);
    hideOnceRead(line);
  }
}

export const bubbles = () =>
  shown.map((line) =>
    h(
      "div.bubble",
      {
        key: line.id,
        "data-at": `seat-${line.seat}`,
        vars: { color: colorOf(line.badge) },
        onclick: () => hide(line),
      },
      player(line),
      h("b", { dir: "auto" }, line.text),
    ),
  );

/** The panel stays open after a refusal, so that nothing typed is lost. @param {Server.Action} wish */
function send(wish) {
  const panel = currentPanel();
  /** @param {unknown} error */
  function explain(error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error.message;
    redraw();
  }
  once(() => postAction(wish).then(() => panel === currentPanel() && close(), explain));
}

/** @param {string} label @param {object} attributes of the box @param {string} button @param {(typed: string) => Server.Action} wish */
function form(label, attributes, button, wish) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("typed");
    if (!isSending()) send(wish(String(typed)));
  }
  const box = h("input", { name: "typed", required: true, autocomplete: "off", ...attributes });
  return h(
    "div.stack",
    { key: "form" },
    h(
      "form.row.join",
      { onsubmit },
      h("label.field.grow", null, label, box),
      h("button.primary", null, button),
    ),
    refusal && h("p.notice.bad", { role: "alert" }, refusal),
  );
}

/** For someone whom no alert would reach. @param {Update} update @param {string[]} names */
function nudge({ turn, seats, mine }, names) {
  if (turn === null || seats[turn].bot || seats[turn].alerted || mine.includes(turn)) return null;
  return [
    h("h3", null, `Nudge ${names[turn]} with a message`),
    sendButtons(`It’s your turn in ${page.title}, ${seats[turn].name}!`),
  ];
}

/** @param {Update} update */
function saidLately({ reactions }) {
  const lines = reactions.map((line) =>
    h("p", { key: line.id }, player(line), " ", h("bdi", null, line.text)),
  );
  return h(
    "div.said",
    { role: "group", "aria-label": "Said lately", tabindex: 0 },
    lines.length ? lines.reverse() : h("p.muted", null, "Everyone at the table sees what you say."),
  );
}

/** @param {() => Update} current @param {string[]} names */
export function openSay(current, names) {
  /** @param {string} phrase @returns {Server.Action} */
  const saying = (phrase) => ({ action: "react", phrase });
  refusal = "";
  open("Say something", () => [
    saidLately(current()),
    form("Your own words", { maxlength: LONGEST_LINE, dir: "auto", enterkeyhint: "send" }, "Send", saying),
    h(
      "div.phrases",
      null,
      PHRASES.map((phrase) => action("button", phrase, () => send(saying(phrase)))),
    ),
    nudge(current(), names),
  ]);
}

/** @param {string} link */
export const joinCall = (link) =>
  h(
    "a.button",
    { href: link, target: "_blank", rel: "noopener noreferrer" },
    icon("video"),
    h("span", null, "Join the video call"),
  );

/** @param {() => Update} current */
export function openVideoCall(current) {
  /** @param {string} link @returns {Server.Action} */
  const setting = (link) => ({ action: "video-call", link });
  refusal = "";
  open("Video call", () => {
    const { video_call, mine } = current();
    const box = { inputmode: "url", autocapitalize: "none", placeholder: "https://" };
    return [
      video_call
        ? [joinCall(video_call), h("p.muted", null, `It opens ${new URL(video_call).host}.`)]
        : h(
            "p",
            null,
            "Start a call in FaceTime, Zoom or Meet, and paste its link here for everyone to join.",
          ),
      mine.length > 0 && [
        form(video_call ? "Another link" : "The call’s link", box, "Save", setting),
        video_call && action("button.danger", "Remove the link", () => send(setting(""))),
      ],
    ];
  });
}
