import { existsSync, statSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { BridgeError } from "@hermes-action/base";
import { clip } from "@hermes-action/channels";
import { secretsPath } from "@hermes-action/config";
import { readContext } from "@hermes-action/envelope";
import type { Host } from "../host.js";
import { filesLinkedAs, isHidden, pathIn } from "./vault.js";

const MAX_NAME = 255;

/** Something that a note needs has not been synced yet. `isBrief`: it is there, and only still changing. */
export class NotYet extends Error {
  readonly isBrief: boolean;

  constructor(message: string, { isBrief }: { isBrief: boolean }) {
    super(message);
    this.isBrief = isBrief;
  }
}

const refusal = (link: string, reason: string): BridgeError =>
  new BridgeError(
    "invalid_context",
    `The context "${link}" ${reason}.`,
    "Name a note by its path from the top of the vault.",
  );

/** A path from the top of the vault, or a wiki link, whose heading and alias are dropped. */
function locate(vault: string, link: string): string {
  const inner = link.trim().replace(/^!?\[\[(.*)\]\]$/s, "$1");
  if (isAbsolute(inner) || /^~\/|(^|\/)\.\.(\/|$)|\0/.test(inner)) throw refusal(link, "is not inside the vault");
  if (/(^|\/)\.[^/]/.test(inner)) throw refusal(link, "is hidden");
  const names = [...new Set([inner, inner.replace(/[#|].*/s, "").trim()].flatMap((name) => [`${name}.md`, name]))];
  const stated = names.map((name) => pathIn(vault, name)).filter((path) => existsSync(path));
  const file = stated.find((path) => statSync(path).isFile());
  const [path, another] = file ? [file] : filesLinkedAs(vault, names);
  if (!path && stated.length > 0) throw refusal(link, "is not a file");
  if (!path) throw new NotYet(`The context "${link}" is not in the vault.`, { isBrief: false });
  if (another) throw refusal(link, `could be ${relative(vault, path)} or ${relative(vault, another)}`);
  if (isHidden(vault, path)) throw refusal(link, "is hidden, or not inside the vault");
  return path;
}

/** Reads the notes that a note names, as a caller who may see the vault and nothing else. */
export async function readLinked(
  { config, env, state }: Host,
  vault: string,
  links: readonly string[],
  settleMs: number,
): Promise<{ name: string; text: string }[]> {
  const paths = links.map((link) => locate(vault, link));
  const changing = paths.find((path) => Math.abs(Date.now() - statSync(path).ctimeMs) < settleMs);
  if (changing) throw new NotYet(`The context "${relative(vault, changing)}" is still changing.`, { isBrief: true });
  const { documents } = await readContext(paths, {
    cwd: vault,
    env,
    confineTo: [vault],
    secretPaths: [secretsPath(config, env), state],
    maxBytes: config.runtime.max_context_bytes,
  });
  return documents.map(({ name, text }) => ({ name: clip(name.normalize("NFC"), MAX_NAME), text }));
}
