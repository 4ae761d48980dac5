// The database's file in IndexedDB, in blocks. Each save is one transaction, so a crash leaves all of it or none.

const BLOCK = 16_384; // bytes
const MOST_COPIES = 3;
const PARTS = ["blocks", "facts", "copies"];

/** Another tab has saved since this one read the file. */
export class Taken extends Error {}

/** @typedef {{name: string, made: number, bytes: Uint8Array<ArrayBuffer>}} Copy from before an upgrade or a restore */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {Uint8Array[]} blocks */
function joined(blocks) {
  const file = new Uint8Array(blocks.reduce((size, block) => size + block.length, 0));
  blocks.forEach((block, number) => file.set(block, number * BLOCK));
  return file;
}

/** @param {Uint8Array} one @param {Uint8Array} other */
function same(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

export class Store {
  /** @type {IDBDatabase | null} */
  #connection = null;
  #name;
  #saves = 0;
  /** It holds this phone's seats. */
  token = crypto.randomUUID().replaceAll("-", "");
  /** The file as it is stored. */
  saved = new Uint8Array();

  /** @param {string} site its path, since sites on one host share their storage */
  constructor(site) {
    this.#name = `gamenight ${site}`;
  }

  async #connect() {
    const opening = indexedDB.open(this.#name, 1);
    opening.onupgradeneeded = () => PARTS.forEach((part) => opening.result.createObjectStore(part));
    const connection = await outcome(opening);
    // Safari closes the connection of an app that has been in the background.
    connection.onclose = () => (this.#connection = null);
    return (this.#connection = connection);
  }

  /** @template T @param {IDBTransactionMode} mode @param {(...parts: IDBObjectStore[]) => Promise<T>} work */
  async #transact(mode, work) {
    try {
      const connection = this.#connection ?? (await this.#connect());
      const transaction = connection.transaction(PARTS, mode, { durability: "strict" });
      /** @type {Promise<unknown>} */
      const failure = new Promise((resolve) => {
        transaction.oncomplete = () => resolve(null);
        transaction.onabort = () => resolve(transaction.error ?? new Error("The browser gave it up."));
      });
      const result = await work(...PARTS.map((part) => transaction.objectStore(part))).catch((error) => {
        if (!transaction.error) transaction.abort();
        throw error;
      });
      if (await failure) throw await failure;
      return result;
    } catch (error) {
      this.#connection?.close();
      this.#connection = null;
      throw error;
    }
  }

  /** It writes nothing, so a full phone can still show its games. */
  read() {
    return this.#transact("readonly", async (blocks, facts) => {
      this.token = (await outcome(facts.get("token"))) ?? this.token;
      this.#saves = (await outcome(facts.get("saves"))) ?? 0;
      this.saved = joined(await outcome(blocks.getAll()));
    });
  }

  /** @param {Uint8Array<ArrayBuffer>} file @param {number} lastMove @param {Copy[]} newCopies */
  async save(file, lastMove, newCopies) {
    await this.#transact("readwrite", async (blocks, facts, copies) => {
      if (((await outcome(facts.get("saves"))) ?? 0) !== this.#saves) throw new Taken();
      const count = Math.ceil(file.length / BLOCK);
      for (let number = 0; number < count; number++) {
        const [from, to] = [number * BLOCK, (number + 1) * BLOCK];
        if (!same(file.subarray(from, to), this.saved.subarray(from, to)))
          blocks.put(file.slice(from, to), number);
      }
      if (file.length < this.saved.length) blocks.delete(IDBKeyRange.lowerBound(count));
      facts.put(this.#saves + 1, "saves");
      facts.put(this.token, "token");
      facts.put(lastMove, "last move");
      for (const copy of newCopies) {
        const numbers = /** @type {number[]} */ (await outcome(copies.getAllKeys()));
        copies.put(copy, Math.max(0, ...numbers) + 1);
        numbers.slice(0, 1 - MOST_COPIES).forEach((number) => copies.delete(number));
      }
    });
    this.#saves++;
    this.saved = file;
  }

  /** A backup. It needs no Python. */
  file = () => this.#transact("readonly", async (blocks) => joined(await outcome(blocks.getAll())));

  /** Oldest first. @returns {Promise<Copy[]>} */
  copies = () => this.#transact("readonly", (_blocks, _facts, copies) => outcome(copies.getAll()));

  /** In seconds since 1970, of any game that is still going on. @returns {Promise<number>} */
  lastMove = () =>
    this.#transact("readonly", async (_, facts) => (await outcome(facts.get("last move"))) ?? 0);
}
