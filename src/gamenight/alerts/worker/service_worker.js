// Shows alerts, and a page when the host is off. It stores nothing, so it has nothing stale to serve.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// It is whole in itself, since nothing else can be fetched when it is needed.
const HOST_IS_OFF = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Game night is off</title>
<style>
  body { display: grid; place-items: center; min-height: 90vh; margin: 0; background: #17523f; color: #fff;
    font: 1.2rem/1.4 system-ui, sans-serif; text-align: center }
  main { max-width: 24rem; padding: 1rem }
  h1 { font: 700 1.8rem/1.15 Georgia, serif }
  button { padding: 0.8rem 2rem; border: 0; border-radius: 0.85rem; background: #f4c04a; color: #1f2a25;
    font: inherit; font-weight: 700 }
</style>
<main>
  <h1>Game night is off</h1>
  <p>The computer that runs it is off or asleep, or you are not online.</p>
  <p>Your games are saved. This page comes back by itself.</p>
  <button onclick="location.reload()">Try again</button>
</main>
<script>
  const look = () => fetch("/web/static/icon.svg", { cache: "no-store" });
  setInterval(() => look().then(({ ok }) => ok && location.reload(), () => {}), 3000);
</script>
</html>`;

/** @param {Request} request */
async function pageFor(request) {
  const answer = await fetch(request).catch(() => null);
  // A proxy that cannot reach the host answers for it. The host's own pages all carry a policy.
  if (answer && (answer.status < 502 || answer.headers.has("content-security-policy"))) return answer;
  return new Response(HOST_IS_OFF, { status: 503, headers: { "content-type": "text/html" } });
}

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(pageFor(event.request));
});

worker.addEventListener("push", (event) => {
  /** @type {Server.Alert} */
  const { code, title, body } = event.data?.json();
  // The tag makes it replace the table's last alert, and `renotify` makes it sound all the same.
  const options = { body, tag: code, renotify: true, icon: "/web/static/icon-192.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

/** @param {string} path */
async function show(path) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : worker.clients.openWindow(path);
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(`/t/${event.notification.tag}`));
});
