// The page that a person opens. It installs the app, owns the worker that runs it, and shows it in a frame.
import { backupControls, saveFile } from "./backups.js";
import { Store } from "./store.js";
import {
  NAME,
  SITE,
  cacheOf,
  install,
  keepOnly,
  latestRelease,
  readVersions,
  writeVersions,
} from "./versions.js";

const APP = `${SITE}app`;
const KEPT_HOME = `${SITE}kept-home`;
const STILL_PLAYING = 12 * 3_600; // seconds after a move, for which a new version waits
const SLOW = 500; // ms, before a page that has not come is said to be on its way
const QUIET = 1_500; // ms after a save, before the home page is kept

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const frame = /** @type {HTMLIFrameElement} */ (part("app"));
const store = new Store(SITE);
/** @type {Worker | undefined} */
let python;
let isReady = false;
let keeping = 0;
let asked = 0;
/** @type {Map<number, (answer: unknown) => void>} */
const waiting = new Map();

/** One of the panels of index.html, in place of the app. @param {string} id @param {unknown} [why] */
function show(id, why = "") {
  for (const panel of document.querySelectorAll("section")) panel.hidden = panel.id !== id;
  part("why").textContent = String(why);
  part("panels").hidden = false;
  part("working").hidden = true;
  frame.remove();
}

/** @param {PocketWish} wish @returns {Promise<any>} */
function ask(wish) {
  const id = ++asked;
  python?.postMessage({ id, wish });
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** @param {MessageEvent} event */
function hear({ data }) {
  if (data.taken) return standDown();
  if (data.crashed) return fail(data.crashed, false);
  waiting.get(data.id)?.(data.answer);
  waiting.delete(data.id);
}

/** @param {File} backup @returns {Promise<string>} */
async function restore(backup) {
  const refusal = await ask({ backup });
  if (refusal) return refusal;
  await keepHome();
  history.replaceState(null, "", "#/history");
  if (frame.isConnected) goTo("/history");
  else location.reload();
  return "";
}

/** The latest home page is shown at once next time, while Python starts. @param {PocketAnswer} home */
async function keep(home) {
  const cache = await cacheOf((await readVersions()).current ?? "");
  if (home.status === 200) await cache.put(KEPT_HOME, new Response(home.body, home)).catch(() => {});
}

const keepHome = () =>
  ask({ request: { method: "GET", address: "/", type: "", body: new ArrayBuffer(0) } }).then(keep);

/** @param {Response} kept @returns {Promise<PocketAnswer>} */
const answerFrom = async (kept) => ({
  status: 200,
  headers: [...kept.headers],
  body: new Uint8Array(await kept.arrayBuffer()),
});

/** @param {PocketRequest} request */
async function answer(request) {
  const slow = request.isPage && setTimeout(() => (part("working").hidden = false), SLOW);
  /** @type {PocketAnswer} */
  const answered = await ask({ request });
  if (slow) {
    clearTimeout(slow);
    part("working").hidden = true;
    if (request.method === "GET" && answered.status === 200)
      history.replaceState(null, "", request.address === "/" ? SITE : `#${request.address}`);
  }
  // A service worker cannot set cookies. Under the app's path, they are never sent to the host.
  for (const [name, value] of answered.headers)
    if (name === "set-cookie" && !value.includes("HttpOnly")) document.cookie = `${value}; Path=${APP}`;
  if (request.address === "/") keep(answered);
  if (answered.changed) {
    clearTimeout(keeping);
    keeping = setTimeout(keepHome, QUIET);
  }
  return answered;
}

/** @param {string} address */
function goTo(address) {
  const url = new URL(APP + address, location.origin);
  frame.contentWindow?.location.replace(url.pathname.startsWith(`${APP}/`) ? url : `${APP}/`);
}

/** It is only fetched. `open` decides when it takes over. */
async function fetchNewVersion() {
  const [release, { current, next, refused }] = [await latestRelease(), await readVersions()];
  if ([current, next, refused].includes(release.version)) return;
  await keepOnly(current, release.version);
  await writeVersions({ current, refused });
  await install(release, current);
  // This tab may have slept while another changed the version.
  if ((await readVersions()).current === current)
    await writeVersions({ current, refused, next: release.version });
}

/** @param {Versions} versions */
async function switchTo(versions) {
  await writeVersions(versions);
  location.reload();
}

/** @param {unknown} why @param {boolean} hasPython whether it is only the games that cannot be opened */
async function fail(why, hasPython) {
  const { current, previous } = await readVersions();
  // A version that never started has saved nothing, so the one before it can go on.
  if (previous && !isReady) return switchTo({ current: previous, refused: current });
  show("failed", why);
  part("rescue").replaceChildren(await backupControls(store, hasPython ? restore : null).catch(() => ""));
}

/** With a signal, it first mends the installed files or takes a newer version, even in the middle of a game. */
async function tryAgain() {
  show("installing");
  await installLatest().catch(() => {});
  location.reload();
}

async function installLatest() {
  const bar = /** @type {HTMLProgressElement} */ (part("progress"));
  const [release, { current }] = [await latestRelease(), await readVersions()];
  await install(release, current, (share) => (bar.value = share));
  await navigator.serviceWorker.register(`${SITE}service_worker.js`);
  await navigator.serviceWorker.ready;
  await writeVersions({ current: release.version });
}

function standDown() {
  navigator.serviceWorker.onmessage = null;
  python?.terminate();
  show("elsewhere");
}

/** The newest tab wins, since an older one may be frozen. */
const takeOver = () =>
  new Promise((resolve) =>
    navigator.locks.request(NAME, { steal: true }, () => new Promise(() => resolve(null))).catch(standDown),
  );

/** @param {string} version */
async function run(version) {
  python = new Worker(`${SITE}pocket/static/python.js`, { type: "module" });
  python.onerror = () => fail("Its files could not be loaded.", false);
  python.onmessage = hear;
  const started = ask({ start: true });
  window.pocket = { backupControls: () => backupControls(store, restore), saveFile };
  frame.onload = () => (document.title = frame.contentDocument?.title || document.title);
  addEventListener("hashchange", () => goTo(location.hash.slice(1)));

  const wanted = location.hash.slice(1) || "/";
  let kept = await (await cacheOf(version)).match(KEPT_HOME);
  const showsKept = Boolean(kept);
  navigator.serviceWorker.onmessage = async ({ data: { id, request }, source }) => {
    const early = request.address === "/" && kept;
    if (early) kept = undefined;
    source?.postMessage({ id, answer: await (early ? answerFrom(early) : answer(request)) });
  };
  if (showsKept && wanted !== "/") frame.addEventListener("load", () => goTo(wanted), { once: true });
  part("working").hidden = false;
  frame.hidden = false;
  goTo(showsKept ? "/" : wanted);

  const damage = await started;
  if (damage) return fail(damage, true);
  isReady = true;
  part("working").hidden = true;
  const versions = await readVersions();
  if (versions.previous) await writeVersions({ current: version }).then(() => keepOnly(version));
  // This has refreshing.js bring the kept page up to date.
  frame.contentWindow?.dispatchEvent(new Event("online"));
  keeping = setTimeout(keepHome, QUIET);
  navigator.storage?.persist?.();
  // With no signal, or no room, this version simply goes on.
  await fetchNewVersion().catch(() => {});
  document.documentElement.dataset.settled = "";
}

async function open() {
  const { current, next } = await readVersions();
  if (!current && navigator.standalone === false && navigator.maxTouchPoints) {
    show("home-screen");
    await new Promise((resolve) => (part("stay").onclick = resolve));
  }
  await takeOver();
  const { serviceWorker } = navigator;
  if (!current || !(serviceWorker.controller ?? (await serviceWorker.getRegistration(SITE))?.active)) {
    show("installing");
    return installLatest().then(
      () => location.reload(),
      (error) =>
        show(
          "not-installed",
          error.name === "QuotaExceededError" ? "This phone’s storage is full." : error.message,
        ),
    );
  }
  // A forced reload goes around the service worker, and a plain one does not.
  const wasReloaded = history.state;
  history.replaceState(!serviceWorker.controller, "");
  if (history.state) return wasReloaded ? show("unfit") : location.reload();
  if (next && Math.abs(Date.now() / 1_000 - (await store.lastMove())) > STILL_PLAYING)
    return switchTo({ current: next, previous: current });
  await run(current);
}

for (const button of document.querySelectorAll(".reload"))
  button.addEventListener("click", () => location.reload());
part("again").onclick = tryAgain;
if (!navigator.serviceWorker || !navigator.locks) show("unfit");
else open().catch((error) => fail(error, false));
