import { chmodSync, statSync } from "node:fs";
import { BridgeError, ensurePrivateDirectory, storePath } from "@hermes-action/base";
import { Changes } from "./changes.js";
import { type Time, trusting } from "./clock.js";
import { Owners } from "./lock.js";
import { MIGRATIONS, type Migration, UpgradeBlocked } from "./migrations.js";
import { PauseFile } from "./pause.js";
import { type Connection, connect, damaged, isBusy, storeError } from "./sqlite.js";

const BUSY_TIMEOUT_MS = 10_000;

export type Value = string | number | null;
export type Row = Record<string, Value>;

/** The connection, its transactions, and the schema's version. */
export class Database {
  readonly directory: string;
  readonly clock: Time;
  readonly changes: Changes;
  readonly owners: Owners;
  readonly pause: PauseFile;
  /** Runs as the first part of each `write`. */
  atStart = (): void => {};
  /** Runs after each transaction that is announced. */
  afterCommit = (): void => {};
  readonly #path: string;
  readonly #opened: string;
  readonly #migrations: readonly Migration[];
  readonly #connection: Connection;
  readonly #statements = new Map<string, ReturnType<Connection["prepare"]>>();
  readonly #beforeCommit = new Map<string, () => void>();

  constructor(stateDirectory: string, clock: Time | (() => number), migrations = MIGRATIONS) {
    this.directory = stateDirectory;
    this.clock = typeof clock === "function" ? trusting(clock) : clock;
    this.changes = new Changes(stateDirectory);
    this.owners = new Owners(stateDirectory);
    this.pause = new PauseFile(stateDirectory);
    this.#path = storePath(stateDirectory);
    this.#migrations = migrations;
    this.#connection = this.#guarded(() => {
      ensurePrivateDirectory(stateDirectory);
      return connect(this.#path, BUSY_TIMEOUT_MS);
    });
    try {
      this.#guarded(() => this.#prepareFile());
      this.#opened = this.#identity();
    } catch (error) {
      this.#connection.close();
      throw error;
    }
  }

  now(): number {
    return this.clock.now();
  }

  all(sql: string, ...values: Value[]): Row[] {
    return this.#guarded(() => {
      const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
      this.#statements.set(sql, statement);
      return statement.all(...values) as Row[];
    });
  }

  /** The first column of the first row. */
  value(sql: string, ...values: Value[]): Value {
    return Object.values(this.all(sql, ...values)[0] ?? {})[0] ?? null;
  }

  /** Runs `work` as one transaction, or as part of the one that is open. `announce` is for what others wait on. */
  write<T>(work: () => T, { announce = true } = {}): T {
    if (this.#connection.isTransaction) return work();
    const result = this.#transact(() => {
      this.atStart();
      return work();
    });
    if (announce) {
      this.changes.announce();
      this.afterCommit();
    }
    return result;
  }

  /** For a change that starts nothing and may be lost in a power cut. The next transaction takes it to the disk. */
  writeWithoutSync(work: () => void): void {
    if (this.#connection.isTransaction) work();
    else {
      this.#connection.exec("PRAGMA synchronous = NORMAL");
      try {
        this.#transact(work);
      } finally {
        this.#connection.exec("PRAGMA synchronous = FULL");
      }
    }
  }

  #transact<T>(work: () => T): T {
    return this.#guarded(() => {
      this.#connection.exec("BEGIN IMMEDIATE");
      try {
        // A newer release may have migrated the file since we opened it.
        this.#version();
        const value = work();
        for (const [key, finish] of this.#beforeCommit) {
          // One of these may ask for an earlier one again.
          this.#beforeCommit.delete(key);
          finish();
        }
        this.#connection.exec("COMMIT");
        return value;
      } finally {
        this.#beforeCommit.clear();
        if (this.#connection.isTransaction) this.#connection.exec("ROLLBACK");
      }
    });
  }

  /** Lets `work` read one state of the store, and keeps no writer waiting. */
  read<T>(work: () => T): T {
    if (this.#connection.isTransaction) return work();
    this.#guarded(() => this.#connection.exec("BEGIN"));
    try {
      return work();
    } finally {
      if (this.#connection.isTransaction) this.#connection.exec("ROLLBACK");
    }
  }

  /** Runs `finish` as the last part of the open transaction, once for each key. */
  beforeCommit(key: string, finish: () => void): void {
    this.#beforeCommit.set(key, finish);
  }

  /** Reads the whole file, so it is for a diagnosis and not for every command. */
  assertIntact(): void {
    const verdict = this.value("PRAGMA quick_check(1)");
    if (verdict !== "ok") throw damaged(this.#path, String(verdict).replace(/\s+/g, " "));
  }

  /** Deleted content is zeroed in the main file, but its copy in the write-ahead log stays until that is emptied. */
  scrub(): void {
    if (!statSync(`${this.#path}-wal`, { throwIfNoEntry: false })?.size) return;
    try {
      this.#connection.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
    } catch {
      // Whoever is in the way scrubs when they are done.
    } finally {
      this.#connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  /** False once its files have been moved, replaced or migrated by a newer release. A new connection tells which. */
  isCurrent(): boolean {
    try {
      // Without its cached pages, it reads the file as a new connection would.
      this.#connection.exec("PRAGMA shrink_memory");
      return this.#identity() === this.#opened && this.#version() === this.#migrations.length;
    } catch {
      return false;
    }
  }

  close(): void {
    this.scrub();
    this.#connection.close();
  }

  #identity(): string {
    const inodeOf = (suffix: string): unknown => statSync(this.#path + suffix, { throwIfNoEntry: false })?.ino;
    return ["", "-wal", "-shm"].map(inodeOf).join();
  }

  #guarded<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw storeError(this.#path, error);
    }
  }

  #version(): number {
    const version = Number(this.value("PRAGMA user_version"));
    if (version <= this.#migrations.length) return version;
    throw new BridgeError(
      "store_too_new",
      `The store ${this.#path} has format ${version}, from a newer hermes-action; this one reads up to ${this.#migrations.length}. It was left as it is.`,
      "Upgrade hermes-action.",
    );
  }

  #prepareFile(): void {
    const version = this.#version();
    if (this.value("SELECT count(*) > 0 AND (SELECT user_version FROM pragma_user_version) < 1 FROM sqlite_schema")) {
      throw damaged(this.#path, "it holds tables that are not ours");
    }
    if (statSync(this.#path).mode & 0o077) chmodSync(this.#path, 0o600);
    // FULL, because a claim that a power cut rolled back would let an execute run twice.
    this.#connection.exec("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY");
    // On macOS a plain fsync leaves the data in the drive's cache.
    this.#connection.exec("PRAGMA fullfsync = ON");
    this.#useWriteAheadLog();
    if (version < this.#migrations.length) this.write(() => this.#migrate());
  }

  /** When several processes switch a new file at once, SQLite fails some of them without waiting. */
  #useWriteAheadLog(): void {
    const deadline = performance.now() + BUSY_TIMEOUT_MS;
    for (;;) {
      try {
        this.#connection.exec("PRAGMA journal_mode = WAL");
        return;
      } catch (error) {
        if (!isBusy(error) || performance.now() > deadline) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      }
    }
  }

  #migrate(): void {
    const version = this.#version();
    if (version === this.#migrations.length) return;
    // An older release refuses a migrated store, and could then not record the jobs that it is running.
    if (version > 0 && this.owners.anyAlive())
      throw new UpgradeBlocked(this.value("SELECT 1 FROM jobs WHERE status = 'running' LIMIT 1") !== null);
    for (const { sql, convert, fill } of this.#migrations.slice(version)) {
      convert?.(this);
      this.#connection.exec(sql);
      fill?.(this);
    }
    this.#connection.exec(`PRAGMA user_version = ${this.#migrations.length}`);
  }
}
