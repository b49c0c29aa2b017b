// Keeps Python's data folder in IndexedDB: a record for each file, holding just what the command stores.
//
// Each request runs inside one transaction, which reads the files, lets Python work, and writes what
// changed. So a request is saved whole or not at all, and two tabs take turns.

const DATABASE = "wordsieve";
const STORE = "files";
const isCache = (path) => path.startsWith("cache/");

function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class DataFolder {
  #files;
  #root;
  #database = null;
  /** For each file, the stored record that it came from, and its stamp then. */
  #seen = new Map();

  constructor(files, root) {
    this.#files = files;
    this.#root = root;
  }

  /** The result of some synchronous work, once its changes are stored, and whether there were any. */
  async transact(work) {
    let transaction;
    try {
      transaction = await this.#begin().catch(() => this.#begin());
    } catch (reason) {
      return this.#runWithoutStorage(work, reason);
    }
    return new Promise((resolve, reject) => {
      const store = transaction.objectStore(STORE);
      let done = null;
      store.getAll().onsuccess = ({ target }) => {
        try {
          this.#read(target.result);
          done = { result: work(), changed: this.#write(store) };
          if (!done.changed) resolve(done);
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
      transaction.oncomplete = () => resolve(done);
      transaction.onabort = () => {
        this.#seen.clear();
        this.#database = null;
        resolve({ failure: transaction.error?.message ?? "It was interrupted." });
      };
    });
  }

  /** A browser may close the database at any time, as Safari does in the background. */
  async #begin() {
    const database = this.#database ?? (await openDatabase());
    this.#database = null;
    const transaction = database.transaction(STORE, "readwrite");
    database.onversionchange = () => database.close();
    this.#database = database;
    return transaction;
  }

  /** Where the browser stores nothing, advice still works, and a change is reported as not kept. */
  #runWithoutStorage(work, reason) {
    const result = work();
    const changed = this.#write({ put() {}, delete() {} });
    return { result, changed: false, failure: changed ? reason.message : undefined };
  }

  #read(records) {
    const stored = new Set(records.map(({ path }) => path));
    for (const path of this.#paths().filter((path) => !stored.has(path))) {
      this.#files.unlink(this.#full(path));
      this.#seen.delete(path);
    }
    for (const { path, content, time, edition } of records) {
      if (this.#seen.get(path)?.edition === edition) continue;
      this.#files.mkdirTree(this.#full(path).replace(/\/[^/]*$/, ""));
      this.#files.writeFile(this.#full(path), content);
      this.#files.utime(this.#full(path), time, time);
      this.#seen.set(path, { edition, stamp: this.#stamp(path) });
    }
  }

  /** Stores what differs, and says whether any of it was more than a cache. */
  #write(store) {
    const paths = this.#paths();
    const removed = [...this.#seen.keys()].filter((path) => !paths.includes(path));
    const written = paths.filter((path) => this.#seen.get(path)?.stamp !== this.#stamp(path));
    for (const path of removed) {
      store.delete(path);
      this.#seen.delete(path);
    }
    for (const path of written) {
      const edition = crypto.getRandomValues(new Uint32Array(2)).join();
      const time = this.#files.stat(this.#full(path)).mtime.getTime();
      store.put({ path, content: this.#files.readFile(this.#full(path)), time, edition });
      this.#seen.set(path, { edition, stamp: this.#stamp(path) });
    }
    return ![...removed, ...written].every(isCache);
  }

  #paths(folder = "") {
    const names = this.#files.readdir(this.#full(folder)).filter((name) => !/^\.\.?$/.test(name));
    return names.flatMap((name) => {
      const { mode } = this.#files.stat(this.#full(folder + name));
      return this.#files.isDir(mode) ? this.#paths(`${folder}${name}/`) : [folder + name];
    });
  }

  #stamp(path) {
    const { ino, size, mtime } = this.#files.stat(this.#full(path));
    return [ino, size, mtime.getTime()].join();
  }

  #full(path) {
    return `${this.#root}/${path}`;
  }
}
