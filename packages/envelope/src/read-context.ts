import { existsSync, realpathSync, statSync } from "node:fs";
import { relative } from "node:path";
import {
  BridgeError,
  type ContextDocument,
  decodeText,
  type Env,
  isInside,
  looksBinary,
  messageOf,
  readRegularFile,
  resolveUserPath,
} from "@hermes-action/base";
import { holdsPrivateKey, isCredentialPath } from "./credentials.js";

const MAX_FILE_BYTES = 256_000;
const MAX_DOCUMENTS = 2000;

export interface ContextOptions {
  cwd: string;
  env: Env;
  /** The limit for all documents together. */
  maxBytes: number;
  /** How to read files that are not Unicode. */
  encoding?: string;
}

export interface Context {
  documents: ContextDocument[];
  warnings: string[];
}

/** A file's text, or why a directory or glob leaves it out. */
type Reading = { text: string } | { skipped: string };

function refusal(name: string, reason: string, hint: string): BridgeError {
  return new BridgeError("invalid_context", `The context "${name}" cannot be used: ${reason}.`, hint);
}

function readText(path: string, name: string, { encoding }: ContextOptions): Reading {
  // UTF-16 needs up to twice the bytes for the same text.
  const file = readRegularFile(path, 2 * MAX_FILE_BYTES + 2);
  if (!file.ok) throw refusal(name, file.reason, "Name a readable file, a directory or a glob.");
  const whole = file.size === file.bytes.length;
  const decoded = whole ? decodeText(file.bytes, encoding) : undefined;
  if (decoded?.ok && Buffer.byteLength(decoded.text) <= MAX_FILE_BYTES) return { text: decoded.text };
  if (decoded && !decoded.ok) {
    if (decoded.binary) return { skipped: decoded.reason };
    const hint =
      "Save it as UTF-8, or state its encoding, as in --context-encoding shift_jis (config: context.encoding).";
    throw refusal(name, decoded.reason, hint);
  }
  if (!whole && looksBinary(file.bytes)) return { skipped: "it is not text" };
  throw new BridgeError(
    "context_too_large",
    `The context "${name}" is too large: it has ${file.size} bytes, and one file may have ${MAX_FILE_BYTES} as UTF-8.`,
    "Split the file, or pass only the part that matters.",
  );
}

/** A file that the caller did not name, but that a directory or glob brought along. */
function readFound(path: string, name: string, base: string, options: ContextOptions): Reading {
  if (!existsSync(path) || !statSync(path).isFile()) return { skipped: "it is not a regular file" };
  const real = realpathSync(path);
  if (!isInside(realpathSync(base), real)) return { skipped: "it is a link to elsewhere" };
  const credential = { skipped: "it looks like a credential" };
  if (isCredentialPath(path) || isCredentialPath(real)) return credential;
  const reading = readText(real, name, options);
  return "text" in reading && holdsPrivateKey(reading.text) ? credential : reading;
}

/** Collects documents within the budget, each file once. */
class Collection implements Context {
  readonly documents: ContextDocument[] = [];
  readonly warnings: string[] = [];
  readonly #options: ContextOptions;
  readonly #seen = new Set<string>();
  #bytes = 0;

  constructor(options: ContextOptions) {
    this.#options = options;
  }

  async add(entry: string): Promise<void> {
    const { cwd, env } = this.#options;
    const path = resolveUserPath(entry, cwd, env);
    const stats = existsSync(path) ? statSync(path) : undefined;
    if (stats && !stats.isDirectory()) return this.#addFile(path);

    const { listDirectory, listGlob, parseGlob } = await import("./list-files.js");
    if (stats) return this.#addFound(entry, path, listDirectory(path, env));
    const glob = parseGlob(entry, cwd, env);
    if (!glob) throw refusal(entry, "it does not exist", `Paths count from ${cwd}.`);
    return this.#addFound(entry, glob.base, listGlob(glob, env));
  }

  #nameOf(path: string): string {
    return isInside(this.#options.cwd, path) ? relative(this.#options.cwd, path) : path;
  }

  #addFile(path: string): void {
    const name = this.#nameOf(path);
    const reading = readText(path, name, this.#options);
    if ("skipped" in reading) {
      throw refusal(
        name,
        reading.skipped,
        "Convert it to text. UTF-16 without a byte-order mark needs --context-encoding utf-16le.",
      );
    }
    if (isCredentialPath(path) || isCredentialPath(realpathSync(path)) || holdsPrivateKey(reading.text)) {
      this.warnings.push(`The context "${name}" looks like a credential. It goes to the model because you named it.`);
    }
    this.#keep(path, reading.text);
  }

  #addFound(entry: string, base: string, paths: readonly string[]): void {
    const skipped: string[] = [];
    for (const path of paths) {
      const reading = readFound(path, this.#nameOf(path), base, this.#options);
      if ("text" in reading) this.#keep(path, reading.text);
      else skipped.push(`${this.#nameOf(path)} (${reading.skipped})`);
    }
    const leftOut = skipped.slice(0, 5).join(", ") + (skipped.length > 5 ? ` and ${skipped.length - 5} more` : "");
    if (skipped.length === paths.length) {
      const reason = `it holds no text files that are not ignored${leftOut && `; left out: ${leftOut}`}`;
      throw refusal(entry, reason, "Check the path or pattern. An ignored file can be named directly.");
    }
    if (leftOut) this.warnings.push(`Left out of the context "${entry}": ${leftOut}.`);
  }

  #keep(path: string, text: string): void {
    const real = realpathSync(path);
    if (this.#seen.has(real)) return;
    this.#seen.add(real);
    this.#push({ kind: "file", name: this.#nameOf(path), text });
  }

  #push(document: ContextDocument): void {
    this.#bytes += Buffer.byteLength(document.text);
    this.documents.push(document);
    const { maxBytes } = this.#options;
    if (this.#bytes <= maxBytes && this.documents.length <= MAX_DOCUMENTS) return;
    throw new BridgeError(
      "context_too_large",
      `With "${document.name}" the context has ${this.#bytes} bytes in ${this.documents.length} files; the limit is ${maxBytes} bytes in ${MAX_DOCUMENTS}.`,
      "Pass less, or raise runtime.max_context_bytes.",
    );
  }
}

/** Reads files, directories and globs. Nothing is cut or garbled: what cannot be read whole is refused by name. */
export async function readContext(entries: readonly string[], options: ContextOptions): Promise<Context> {
  const collection = new Collection(options);
  for (const entry of entries) {
    await collection.add(entry).catch((error: unknown) => {
      throw error instanceof BridgeError
        ? error
        : refusal(entry, messageOf(error), "Check the path and its permissions.");
    });
  }
  return { documents: collection.documents, warnings: collection.warnings };
}
