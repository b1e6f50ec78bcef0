import { decodeText } from "@hermes-action/base";
import type { KeyPath } from "@hermes-action/config";
import {
  type HermesConfig,
  parseHermesConfig,
  readBytes,
  saveFile,
  unusable,
  valueAt,
  withValue,
} from "@hermes-action/runtime/home";

/** Undefined if there is no file. Unlike one of Hermes', it may be UTF-16. */
export function readOwnersFile(path: string): string | undefined {
  const bytes = readBytes(path);
  const decoded = bytes && decodeText(bytes);
  if (decoded?.ok === false) throw unusable(path, `It cannot be read: ${decoded.reason}`);
  return decoded?.text;
}

/** One of the owner's YAML files. Its comments stay, and nothing is written before `save`. */
export class EditedFile {
  readonly path: string;
  readonly #before: HermesConfig;
  #now: HermesConfig;

  constructor(path: string) {
    this.path = path;
    this.#before = parseHermesConfig(readOwnersFile(path) ?? "", path);
    this.#now = this.#before;
  }

  get text(): string {
    return this.#now.text;
  }

  at(keys: KeyPath): unknown {
    return valueAt(this.#now.value, keys);
  }

  /** No value removes the key. */
  set(keys: KeyPath, value: unknown): this {
    this.#now = withValue(this.#now, keys, value, this.path);
    return this;
  }

  /** `inherited` is the list that applies while the file has none. */
  append(keys: KeyPath, item: unknown, inherited: readonly unknown[] = []): void {
    const list = this.at(keys);
    if ((Array.isArray(list) ? list : inherited).includes(item)) return;
    if (Array.isArray(list)) this.set([...keys, list.length], item);
    else this.set(keys, [...inherited, item]);
  }

  /** An emptied list stays, as `whenEmpty`, since without it another would apply. */
  remove(keys: KeyPath, item: unknown, whenEmpty: readonly unknown[] = []): void {
    const list = this.at(keys);
    if (!Array.isArray(list) || !list.includes(item)) return;
    if (list.length === 1) this.set(keys, whenEmpty);
    else this.set([...keys, list.indexOf(item)], undefined);
  }

  /** Returns whether it has changed. */
  save(): boolean {
    if (this.#now !== this.#before) saveFile(this.path, this.#now.text);
    return this.#now !== this.#before;
  }
}
