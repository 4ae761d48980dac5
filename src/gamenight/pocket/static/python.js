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
const fetchPack = async (name) => (await fetch(new URL(`python/${name}.pack`, SITE))).blob();

/** A pack is the length of a list of names and sizes, the list, and the files. @param {Blob} pack */
async function filesIn(pack) {
  let at = 4 + new DataView(await pack.slice(0, 4).arrayBuffer()).getUint32(0);
  /** @type {[string, number][]} */
  const list = JSON.parse(await pack.slice(4, at).text());
  return list.map(([filename, size]) => ({ filename, start: at, end: (at += size) }));
}

/** For what every start reads. @param {Blob} pack @param {string} folder */
async function putInMemory(pack, folder) {
  const bytes = new Uint8Array(await pack.arrayBuffer());
  for (const { filename, start, end } of await filesIn(pack)) {
    files.mkdirTree(folder + filename.slice(0, filename.lastIndexOf("/")));
    files.createDataFile(folder + filename, null, bytes.subarray(start, end), true, true, true);
  }
}

/** Its files stay on the disk until they are read. @param {Blob} pack @param {string} folder */
async function mount(pack, folder) {
  files.mkdir(folder);
  const packages = [{ blob: pack, metadata: { files: await filesIn(pack) } }];
  files.mount(files.filesystems.WORKERFS, { packages }, folder);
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
  const loading = Promise.all([fetchPack("app"), fetchPack("libraries"), fetchPack("later"), store.read()]);
  const { loadPyodide } = await import(new URL("python/pyodide.mjs", SITE).href);
  const pyodide = await loadPyodide();
  const [app, libraries, later] = await loading;
  files = pyodide.FS;
  await Promise.all([putInMemory(app, "/app"), putInMemory(libraries, "/libraries"), mount(later, "/later")]);
  files.mkdirTree(COPIES);
  putBackWhatIsStored();
  pyodide.runPython('import sys; sys.path += ["/libraries", "/app", "/later"]');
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

const started = start();

/** @param {PocketWish} wish */
async function grant(wish) {
  const cannotOpen = await started;
  if ("request" in wish) return serve(wish.request);
  return "backup" in wish ? inTurn(() => restore(wish.backup)) : cannotOpen;
}

onmessage = ({ data, ports: [port] }) =>
  grant(data).then(
    (answer) => port.postMessage(answer),
    (error) => postMessage({ crashed: String(error) }),
  );
