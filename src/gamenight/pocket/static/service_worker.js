// Serves the installed version's files, and hands every other request of the app to the tab that runs Python.
// It holds nothing of any version, so versions.js alone decides when one takes over.

const worker = /** @type {any} */ (self);
const SITE = new URL(worker.registration.scope).pathname;
const NAME = `gamenight ${SITE}`;
const APP = `${SITE}app`;

/** Read again whenever the shell is opened. @type {Promise<Cache | null> | undefined} */
let installed;

/** @type {Map<string, (answer: PocketAnswer) => void>} */
const waiting = new Map();

async function currentCache() {
  /** @type {Versions | undefined} */
  const versions = await (await caches.match(`${SITE}versions`, { cacheName: NAME }))?.json();
  return versions?.current ? caches.open(`${NAME} ${versions.current}`) : null;
}

/** @param {Request} request @param {string} address */
async function askApp(request, address) {
  const { method, headers, mode } = request;
  const type = headers.get("content-type") ?? "";
  /** @type {PocketRequest} */
  const asked = { method, address, type, body: await request.arrayBuffer(), isPage: mode === "navigate" };
  const id = crypto.randomUUID();
  /** @type {Promise<PocketAnswer>} */
  const answered = new Promise((resolve) => waiting.set(id, resolve));
  // Only the tab that runs Python answers.
  for (const tab of await worker.clients.matchAll({ type: "window" }))
    if (tab.frameType !== "nested") tab.postMessage({ id, request: asked });
  const answer = await answered;
  waiting.delete(id);
  const response = new Response(answer.body.length ? answer.body : null, answer);
  const onward = response.headers.get("location");
  return onward ? Response.redirect(location.origin + APP + onward, answer.status) : response;
}

/** @param {Request} request */
async function respond(request) {
  const { pathname, search } = new URL(request.url);
  if (pathname.startsWith(`${APP}/`)) {
    const address = pathname.slice(APP.length) + search;
    // A link that was opened in a tab of its own needs a shell around it.
    if (request.destination === "document") return Response.redirect(`${location.origin}${SITE}#${address}`);
    return askApp(request, address);
  }
  if (request.mode === "navigate") {
    if (![SITE, `${SITE}index.html`].includes(pathname)) return fetch(request);
    installed = currentCache();
    return (await (await installed)?.match(`${SITE}index.html`)) ?? fetch(request);
  }
  const cache = await (installed ??= currentCache());
  if (!cache) return fetch(request);
  // The app's pages name their files from the root, and the shell names them from the site's own path.
  const path = decodeURI(pathname);
  const file = (await cache.match(SITE + path.slice(1))) ?? (await cache.match(path));
  return file ?? askApp(request, pathname + search);
}

worker.onfetch = (/** @type {any} */ event) => {
  const { origin, searchParams } = new URL(event.request.url);
  if (origin === location.origin && !searchParams.has("pocket-download"))
    event.respondWith(respond(event.request));
};

worker.onmessage = (/** @type {MessageEvent} */ { data }) => waiting.get(data.id)?.(data.answer);
