// The worker that runs the app. No answer leaves it until the store has everything that the answer could show.
import { Store, Taken } from "./store.js";

const SITE = new URL("../../", import.meta.url);
const FOLDER = "/games";
const DATABASE = `${FOLDER}/gamenight.sqlite3`;
const COPIES = `${FOLDER}/backups`;
const FULL = "This phone’s storage is full, so that was not saved. Make room on the phone, then try again.";

const store = new Store(SITE.pathname);
/** Pyodide's files, which are in memory. @type {any} */
let files;
/** phone.py's. @type {any} */
let phone;
/** Why the database cannot be opened. */
let damage = "";
/** Why the last save failed. Nothing is written until a person asks again, or bots would go on failing. */
let fault = "";
/** How often the app has been opened. An answer from an earlier opening may show what was never stored. */
let openings = 0;
/** @type {Promise<unknown>} */
let lastInLine = Promise.resolve();

/** @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const done = lastInLine.then(work);
  lastInLine = done.catch(() => {});
  return done;
}

/** @param {string} name */
const fetchPack = async (name) => (await fetch(new URL(`python/${name}.pack`, SITE))).arrayBuffer();

/**
 * A pack is the length of a list of names and sizes, the list, and the files, which are not copied.
 * @param {ArrayBuffer} pack @param {string} folder
 */
function unpack(pack, folder) {
  let at = 4 + new DataView(pack).getUint32(0);
  for (const [name, size] of JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, at - 4)))) {
    files.mkdirTree(folder + name.slice(0, name.lastIndexOf("/")));
    files.createDataFile(folder + name, null, new Uint8Array(pack, at, size), true, true, true);
    at += size;
  }
}

/** @returns {string[]} */
const newCopies = () =>
  files.readdir(COPIES).filter((/** @type {string} */ name) => name.endsWith(".sqlite3"));

function putBackWhatIsStored() {
  for (const name of newCopies()) files.unlink(`${COPIES}/${name}`);
  if (files.analyzePath(DATABASE).exists) files.unlink(DATABASE);
  if (store.saved.length) files.writeFile(DATABASE, store.saved);
}

function open() {
  openings++;
  damage = phone.open();
}

/** SQLite counts its commits in the file's header. */
function hasChanged() {
  const header = new Uint8Array(100);
  const file = files.open(DATABASE, "r");
  files.read(file, header, 0, header.length, 0);
  files.close(file);
  return newCopies().length > 0 || header.some((byte, at) => byte !== store.saved[at]);
}

/** If it fails, the app goes back to what is stored. Returns whether there was anything to save. */
async function save() {
  if (damage || !hasChanged()) return false;
  const copies = newCopies().map((name) => ({
    name,
    made: Date.now(),
    bytes: files.readFile(`${COPIES}/${name}`),
  }));
  try {
    await store.save(files.readFile(DATABASE), phone.last_move(), copies);
    for (const { name } of copies) files.unlink(`${COPIES}/${name}`);
    return true;
  } catch (error) {
    if (error instanceof Taken) postMessage({ taken: true });
    const { name, message } = /** @type {Error} */ (error);
    fault =
      name === "QuotaExceededError"
        ? FULL
        : `This browser would not save that, so nothing has changed. ${message}`;
    phone.close();
    putBackWhatIsStored();
    open();
    phone.refuse_writes(fault);
    return false;
  }
}

async function start() {
  const loading = Promise.all([fetchPack("app"), fetchPack("libraries"), store.read()]);
  const { loadPyodide } = await import(new URL("python/pyodide.mjs", SITE).href);
  const pyodide = await loadPyodide();
  const [app, libraries] = await loading;
  files = pyodide.FS;
  unpack(app, "/app");
  unpack(libraries, "/libraries");
  files.mkdirTree(COPIES);
  putBackWhatIsStored();
  pyodide.runPython('import sys; sys.path += ["/libraries", "/app"]');
  pyodide.pyimport("gamenight.pocket.start").import_app();
  phone = pyodide.pyimport("gamenight.pocket.phone").Phone(SITE.href, store.token);
  open();
  await save();
  // A new or migrated database that cannot be stored has not been opened.
  damage ||= fault;
  return damage;
}

/** @param {PocketRequest} request @param {string} refusal @returns {Promise<PocketAnswer>} */
async function askPython({ method, address, type, body }, refusal) {
  const answer = await phone.answer(method, address, type, new Uint8Array(body), refusal);
  const [status, headers, content] = answer.toJs({ create_pyproxies: false });
  answer.destroy();
  return { status, headers, body: content };
}

/** @param {PocketRequest} request */
async function serve(request) {
  if (fault && request.method === "POST" && !request.address.includes("/live")) {
    fault = "";
    phone.refuse_writes(undefined);
  }
  const opening = openings;
  const answer = await askPython(request, damage);
  const changed = await inTurn(save);
  return opening === openings ? { ...answer, changed } : askPython(request, fault || "Try that again.");
}

/** @param {File} backup @returns {Promise<string>} why it was refused, if it was */
async function restore(backup) {
  const bytes = new Uint8Array(await backup.arrayBuffer());
  await save();
  phone.close();
  fault = "";
  let refusal = phone.restore(backup.name, bytes);
  open();
  refusal ||= damage;
  if (!refusal) return (await save(), fault);
  phone.close();
  putBackWhatIsStored();
  open();
  return refusal;
}

/** @type {Promise<string> | undefined} */
let started;

/** @param {PocketWish} wish */
async function grant(wish) {
  const cannotOpen = await (started ??= start());
  if ("request" in wish) return serve(wish.request);
  return "backup" in wish ? inTurn(() => restore(wish.backup)) : cannotOpen;
}

onmessage = ({ data: { id, wish } }) =>
  grant(wish).then(
    (answer) => postMessage({ id, answer }),
    (error) => postMessage({ crashed: String(error) }),
  );
