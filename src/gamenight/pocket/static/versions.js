// Installing. A version's files go into a cache of its own, and it counts only once all have come and been checked.

export const SITE = new URL("../../", import.meta.url).pathname;
export const NAME = `gamenight ${SITE}`;
const AT_ONCE = 6; // downloads

/** @param {string} version */
export const cacheOf = (version) => caches.open(`${NAME} ${version}`);

/** @returns {Promise<Versions>} */
export const readVersions = async () =>
  (await (await caches.match(`${SITE}versions`, { cacheName: NAME }))?.json()) ?? {};

/** @param {Versions} versions */
export async function writeVersions(versions) {
  await (await caches.open(NAME)).put(`${SITE}versions`, new Response(JSON.stringify(versions)));
}

/** Drop every version but these. @param {(string | undefined)[]} versions */
export async function keepOnly(...versions) {
  for (const name of await caches.keys())
    if (name.startsWith(`${NAME} `) && !versions.includes(name.slice(NAME.length + 1)))
      await caches.delete(name);
}

/** The service worker lets it by, and the mark gets it past any cache on the way. @param {string} path @param {unknown} mark */
async function fromHost(path, mark) {
  const response = await fetch(`${SITE}${path}?pocket-download=${mark}`, { cache: "no-store" });
  if (!response.ok) throw new Error(`${path} is missing from the site.`);
  return response;
}

/** @returns {Promise<Release>} */
export const latestRelease = async () => (await fromHost("version.json", Date.now())).json();

/** @param {string} path @param {Release["files"][string]} file @param {(bytes: number) => void} arrived */
async function download(path, { sha256, type, gzipped }, arrived) {
  const response = await fromHost(gzipped ? `${path}.gzipped` : path, sha256);
  const reader = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (response.body).getReader();
  const pieces = [];
  for (let piece; (piece = (await reader.read()).value); arrived(piece.length)) pieces.push(piece);
  const bytes = await new Blob(pieces).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== sha256)
    throw new Error(`${path} did not arrive as it was published.`);
  const unzipped = () => new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")));
  return new Response(gzipped ? await unzipped().arrayBuffer() : bytes, {
    headers: { "content-type": type, etag: sha256 },
  });
}

/**
 * A file that has come already, for this version or the one that is running, is not downloaded again.
 * @param {Release} release @param {string | undefined} running @param {(share: number) => void} progress
 */
export async function install({ version, files }, running, progress = () => {}) {
  const [cache, older] = [await cacheOf(version), await cacheOf(running ?? version)];
  const waiting = Object.entries(files).sort(([, one], [, other]) => one.size - other.size);
  const total = waiting.reduce((sum, [, { size }]) => sum + size, 0);
  let done = 0;
  const arrived = (/** @type {number} */ bytes) => progress((done += bytes) / total);

  async function work() {
    for (let next; (next = waiting.pop());) {
      const [path, file] = next;
      const known = (await cache.match(SITE + path)) ?? (await older.match(SITE + path));
      const isSame = known?.headers.get("etag") === file.sha256;
      if (isSame) arrived(file.size);
      await cache.put(SITE + path, isSame ? known : await download(path, file, arrived));
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work));
}
