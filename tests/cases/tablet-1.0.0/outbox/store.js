// Records by id, held in memory and mirrored to IndexedDB.
// The database's name, its store and the shape of each record are read by every later release.

const NAME = "spadework-table";
const RECORDS = "records";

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
  constructor(onChange) {
    this.onChange = onChange;
    this.records = new Map();
    this.unwritten = new Set();
    this.queue = Promise.resolve();
    this.connection = null;
    this.failing = false;
  }

  get(id) {
    return this.records.get(id);
  }

  all(type) {
    return [...this.records.values()].filter((record) => record.type === type).sort((x, y) => x.order - y.order);
  }

  /** Change memory at once. The records reach the disk together or not at all. */
  put(...records) {
    for (const record of records) this.records.set(record.id, record);
    return this.write(records);
  }

  remove(...records) {
    for (const record of records) this.records.delete(record.id);
    return this.write(records);
  }

  /** Read what is on disk, which another tab may have changed. */
  load() {
    return this.inTurn(async () => {
      const reading = await this.transact("readonly", (store) => store.getAll());
      const stored = new Map(reading.result.map((record) => [record.id, record]));
      for (const id of new Set([...this.records.keys(), ...stored.keys()])) {
        // A record that has gone from the disk is kept: the browser may have been clearing space.
        if (!this.unwritten.has(id) && stored.has(id)) this.records.set(id, stored.get(id));
      }
    });
  }

  write(records) {
    for (const record of records) this.unwritten.add(record.id);
    this.onChange();
    return this.inTurn(async () => {
      const written = [...this.unwritten].map((id) => [id, this.records.get(id)]);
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

  inTurn(job) {
    // Safari drops the connection of a page that has been in the background, hence the second try.
    const retry = () => {
      this.connection = null;
      return job();
    };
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

  async transact(mode, use) {
    this.connection = this.connection || (await connect());
    return new Promise((resolve, reject) => {
      const transaction = this.connection.transaction(RECORDS, mode, { durability: "strict" });
      const request = use(transaction.objectStore(RECORDS));
      transaction.oncomplete = () => resolve(request);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
