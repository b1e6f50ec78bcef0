import { existsSync, realpathSync, statSync } from "node:fs";
import { relative } from "node:path";
import { BridgeError, type ContextDocument, type Env, isInside, messageOf, resolveUserPath } from "@hermes-action/base";
import { assertWithin } from "./confine.js";
import { holdsPrivateKey } from "./credentials.js";
import {
  type FileOptions,
  type FileText,
  isCredentialFile,
  MAX_FILE_BYTES,
  readFound,
  readText,
  refusal,
  tooLarge,
} from "./read-file.js";

const MAX_DOCUMENTS = 2000;

export interface ContextOptions extends FileOptions {
  cwd: string;
  env: Env;
  /** The limit for all documents together. */
  maxBytes: number;
  /** For a caller who is not the operator: only files inside these directories, and no credentials. */
  confineTo?: readonly string[];
  /** Documents that come as text. They follow the files. */
  inline?: readonly { name: string; text: string }[];
}

export interface Context {
  documents: ContextDocument[];
  warnings: string[];
}

function firstFew(names: readonly string[]): string {
  return names.slice(0, 5).join(", ") + (names.length > 5 ? ` and ${names.length - 5} more` : "");
}

/** Collects documents within the budget, each file once. */
class Collection implements Context {
  readonly documents: ContextDocument[] = [];
  readonly warnings: string[] = [];
  /** Files whose text depends on the stated encoding. */
  readonly converted: string[] = [];
  readonly #options: ContextOptions;
  readonly #seen = new Set<string>();
  #bytes = 0;

  constructor(options: ContextOptions) {
    this.#options = options;
  }

  async addEntry(entry: string): Promise<void> {
    const { cwd, env, confineTo } = this.#options;
    const path = resolveUserPath(entry, cwd, env);
    if (confineTo) assertWithin(confineTo, path, entry);
    const stats = existsSync(path) ? statSync(path) : undefined;
    if (stats && !stats.isDirectory()) return this.#addFile(path);

    const { listDirectory, listGlob, parseGlob } = await import("./list-files.js");
    if (stats) return this.#addFound(entry, path, await listDirectory(path, env));
    const glob = parseGlob(entry, cwd, env);
    if (!glob) throw refusal(entry, "it does not exist", `Paths count from ${cwd}.`);
    if (confineTo) assertWithin(confineTo, glob.base, entry);
    return this.#addFound(entry, glob.base, await listGlob(glob, env));
  }

  add(document: ContextDocument): void {
    const bytes = Buffer.byteLength(document.text);
    if (bytes > MAX_FILE_BYTES) throw tooLarge(document.name, bytes);
    this.#bytes += bytes;
    this.documents.push(document);
    const { maxBytes } = this.#options;
    if (this.#bytes <= maxBytes && this.documents.length <= MAX_DOCUMENTS) return;
    throw new BridgeError(
      "context_too_large",
      `With "${document.name}" the context has ${this.#bytes} bytes in ${this.documents.length} files; the limit is ${maxBytes} bytes in ${MAX_DOCUMENTS}.`,
      "Pass less, or raise runtime.max_context_bytes.",
    );
  }

  #nameOf(path: string): string {
    return isInside(this.#options.cwd, path) ? relative(this.#options.cwd, path) : path;
  }

  #addFile(path: string): void {
    const name = this.#nameOf(path);
    const reading = readText(path, name, this.#options.encoding);
    if ("skipped" in reading) {
      throw refusal(
        name,
        reading.skipped,
        "Convert it to text. UTF-16 without a byte-order mark needs --context-encoding utf-16le.",
      );
    }
    if (isCredentialFile(path, this.#options) || holdsPrivateKey(reading.text)) {
      if (this.#options.confineTo)
        throw refusal(name, "it looks like a credential", "Leave it out. Hermes has its own credentials.");
      this.warnings.push(`The context "${name}" looks like a credential. It goes to the model because you named it.`);
    }
    this.#keep(path, reading);
  }

  #addFound(entry: string, base: string, paths: readonly string[]): void {
    const skipped: string[] = [];
    for (const path of paths) {
      const reading = readFound(path, this.#nameOf(path), base, this.#options);
      if ("text" in reading) this.#keep(path, reading);
      else skipped.push(`${this.#nameOf(path)} (${reading.skipped})`);
    }
    const leftOut = firstFew(skipped);
    if (skipped.length === paths.length) {
      const reason = `it holds no text files that are not ignored${leftOut && `; left out: ${leftOut}`}`;
      throw refusal(entry, reason, "Check the path or pattern. An ignored file can be named directly.");
    }
    if (leftOut) this.warnings.push(`Left out of the context "${entry}": ${leftOut}.`);
  }

  #keep(path: string, { text, encoding }: FileText): void {
    const real = realpathSync(path);
    if (this.#seen.has(real)) return;
    this.#seen.add(real);
    if (!encoding.startsWith("utf-") && /\P{ASCII}/u.test(text)) this.converted.push(this.#nameOf(path));
    this.add({ kind: "file", name: this.#nameOf(path), text });
  }
}

/** Reads files, directories and globs. Nothing is cut: what cannot be read whole is refused by name. */
export async function readContext(entries: readonly string[], options: ContextOptions): Promise<Context> {
  const collection = new Collection(options);
  for (const entry of entries) {
    await collection.addEntry(entry).catch((error: unknown) => {
      throw error instanceof BridgeError
        ? error
        : refusal(entry, messageOf(error), "Check the path and its permissions.");
    });
  }
  for (const { name, text } of options.inline ?? []) collection.add({ kind: "text", name, text });
  const { documents, warnings, converted } = collection;
  // UTF-8 is often valid in a legacy encoding too, so only the caller can tell that the wrong one was used.
  if (converted.length > 0)
    warnings.push(
      `Read as ${options.encoding}: ${firstFew(converted)}. Any of these that is UTF-8 needs a byte-order mark.`,
    );
  return { documents, warnings };
}
