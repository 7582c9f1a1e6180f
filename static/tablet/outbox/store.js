// Records by id, held in memory and mirrored to IndexedDB.
// The database's name, its store and the shape of each record are read by every later release.

const NAME = "spadework-table";
const RECORDS = "records";

/** @type {() => Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    // No version is asked for, so that a later release's database opens here too.
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(RECORDS, { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
    setTimeout(() => reject(new Error("IndexedDB did not answer")), 5000);
  });
}

export class Store {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /** @type {Map<string, Stored>} */
    this.records = new Map();
    /** @type {Set<string>} */
    this.unwritten = new Set();
    this.queue = Promise.resolve();
    /** @type {IDBDatabase | null} */
    this.connection = null;
    this.failing = false;
  }

  /** @type {(id: string) => Stored | undefined} */
  get(id) {
    return this.records.get(id);
  }

  /** @type {<T extends Stored["type"]>(type: T) => Extract<Stored, {type: T}>[]} */
  all(type) {
    const found = [...this.records.values()].filter((record) => record.type === type);
    return /** @type {Extract<Stored, {type: typeof type}>[]} */ (found.sort((x, y) => (x.order || 0) - (y.order || 0)));
  }

  /**
   * Change memory at once. The records reach the disk together or not at all.
   * @type {(...records: Stored[]) => Promise<void>}
   */
  put(...records) {
    for (const record of records) this.records.set(record.id, record);
    return this.write(records);
  }

  /** @type {(...records: Stored[]) => Promise<void>} */
  remove(...records) {
    for (const record of records) this.records.delete(record.id);
    return this.write(records);
  }

  /** Read what is on disk, which another tab may have changed. */
  load() {
    return this.inTurn(async () => {
      const reading = await this.transact("readonly", (store) => store.getAll());
      // A record that has gone from the disk is kept: the browser may have been clearing space.
      for (const record of /** @type {Stored[]} */ (reading.result)) {
        if (!this.unwritten.has(record.id)) this.records.set(record.id, record);
      }
    });
  }

  /** @type {(records: Stored[]) => Promise<void>} */
  write(records) {
    for (const record of records) this.unwritten.add(record.id);
    this.onChange();
    return this.inTurn(async () => {
      const written = new Map([...this.unwritten].map((id) => [id, this.records.get(id)]));
      await this.transact("readwrite", (store) => {
        for (const [id, record] of written) {
          if (record) store.put(record);
          else store.delete(id);
        }
      });
      for (const [id, record] of written) {
        if (this.records.get(id) === record) this.unwritten.delete(id);
      }
    });
  }

  /** @type {(job: () => Promise<void>) => Promise<void>} */
  inTurn(job) {
    // Safari drops the connection of a page that has been in the background, hence the second try.
    const retry = () => {
      this.connection = null;
      return job();
    };
    /** @param {boolean} failing */
    const finish = (failing) => {
      this.failing = failing;
      this.onChange();
    };
    this.queue = this.queue
      .then(() => job().catch(retry))
      .then(
        () => finish(false),
        () => finish(true),
      );
    return this.queue;
  }

  /** @type {<T>(mode: IDBTransactionMode, use: (store: IDBObjectStore) => T) => Promise<T>} */
  async transact(mode, use) {
    const connection = (this.connection = this.connection || (await connect()));
    return new Promise((resolve, reject) => {
      const transaction = connection.transaction(RECORDS, mode, { durability: "strict" });
      const request = use(transaction.objectStore(RECORDS));
      transaction.oncomplete = () => resolve(request);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
