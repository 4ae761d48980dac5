// Draws a result as a picture for the family's chat. Only HTTPS lets a page send it, but any picture can be held.
import { colorOf, emblemOf } from "../../web/static/players.js";
import { isolated, listing, number } from "../../web/static/words.js";

/** @typedef {{players: {name: string, badge: number, bot: boolean}[], score: number, won: boolean}} Side */

const [WIDTH, MARGIN, ROW] = [1080, 110, 104];
const part = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
const picture = /** @type {HTMLImageElement} */ (part("picture"));
const field = /** @type {HTMLInputElement} */ (document.querySelector("[name=note]"));
const { game, day } = picture.dataset;
/** @type {Side[]} */
const sides = JSON.parse(picture.dataset.sides ?? "");
const [winners, others] = [sides.filter(({ won }) => won), sides.filter(({ won }) => !won)];
const token = (/** @type {string} */ name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
const canvas = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const names = (/** @type {Side["players"]} */ players) => listing(players.map(({ name }) => isolated(name)));

/** @param {Side["players"][0]} player */
async function emblemImage({ badge, bot }) {
  const sign = part(`icon-${emblemOf(badge, bot)}`).cloneNode(true);
  for (const side of ["width", "height"]) sign.setAttribute(side, 160);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(sign))}`;
  await image.decode();
  return image;
}

const everyone = sides.flatMap(({ players }) => players);
/** @type {HTMLImageElement[]} */
let emblems = [];

/** Shrinks the words to fit. @param {string} text @param {number[]} place x, y and the room @param {number} size @param {string} style */
function write(
  text,
  [x, y, room],
  size,
  style,
  color = "#fff",
  align = /** @type {CanvasTextAlign} */ ("center"),
) {
  const font = (/** @type {number} */ px) => `${style === "serif" ? 650 : 600} ${px}px ${token(style)}`;
  Object.assign(pen, { font: font(size), fillStyle: color, textAlign: align, textBaseline: "middle" });
  pen.font = font(Math.floor(size * Math.min(1, room / pen.measureText(text).width)));
  pen.fillText(text, x, y);
}

/** @param {Side["players"][0]} player @param {number} x @param {number} y @param {number} radius */
function face(player, x, y, radius) {
  pen.fillStyle = colorOf(player.badge);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
  pen.drawImage(
    emblems[everyone.indexOf(player)],
    x - radius * 0.6,
    y - radius * 0.6,
    radius * 1.2,
    radius * 1.2,
  );
}

function draw() {
  const note = field.value.trim().match(/\S.{0,44}(?=\s|$)|\S{1,45}/gu) ?? [];
  const best = winners.flatMap(({ players }) => players);
  const [middle, room, below] = [WIDTH / 2, WIDTH - 2 * MARGIN, 730 + note.length * 60];
  const height = Math.max(WIDTH, below + others.length * ROW + 120);
  Object.assign(canvas, { width: WIDTH, height });
  const felt = pen.createRadialGradient(middle, 440, 0, middle, 440, height * 0.85);
  ["felt-light", "felt", "felt-dark"].forEach((color, at) => felt.addColorStop(at / 2, token(color)));
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, height);
  write(`${isolated(game ?? "")} · ${day}`, [middle, 90, room], 44, "sans", token("on-felt-muted"));
  const radius = Math.min(125, room / best.length / 2.2);
  best.forEach((player, at) =>
    face(player, middle + (at - (best.length - 1) / 2) * radius * 2.2, 300, radius),
  );
  if (best.length) {
    write(`${names(best)} ${best.length > 1 ? "win" : "wins"}`, [middle, 520, room], 112, "serif");
    write(number(winners[0].score), [middle, 635, room], 72, "sans", token("gold"));
  }
  note.forEach((line, at) => write(line, [middle, 725 + at * 60, room], 46, "serif", token("on-felt-muted")));
  others.forEach(({ players, score }, row) => {
    const y = below + (row + 0.6) * ROW;
    const left = MARGIN + Math.min(players.length, 4) * 84 + 12;
    players.slice(0, 4).forEach((player, at) => face(player, MARGIN + 38 + at * 84, y, 38));
    write(names(players), [left, y, WIDTH - MARGIN - left - 240], 52, "sans", "#fff", "left");
    write(number(score), [WIDTH - MARGIN, y, 220], 52, "sans", "#fff", "right");
  });
  Object.assign(picture, { height, src: canvas.toDataURL() });
  part("download").href = picture.src;
}

function asFiles() {
  const bytes = Uint8Array.from(atob(picture.src.split(",")[1]), (letter) => letter.charCodeAt(0));
  return { files: [new File([bytes], part("download").download, { type: "image/png" })] };
}

async function start() {
  [emblems] = await Promise.all([
    Promise.all(everyone.map(emblemImage)),
    ...["Figtree", "Fraunces"].map((font) => document.fonts.load(`40px ${font}`).catch(() => {})),
  ]);
  draw();
  let redrawing = 0;
  field.addEventListener("input", () => {
    part("save").hidden = false;
    clearTimeout(redrawing);
    redrawing = setTimeout(draw, 200);
  });
  const canSend = Boolean(navigator.canShare?.(asFiles()));
  part("send").hidden = !canSend;
  part("by-hand").hidden = canSend;
  part("send").onclick = () => navigator.share(asFiles()).catch(() => {});
}

start();
