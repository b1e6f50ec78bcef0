// Writes host.yaml and config.yaml, so that nothing of the owner's is lost.
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { BridgeError, configDirectory, type Env, ensurePrivateDirectory, stateDirectory } from "@hermes-action/base";
import { formatPath, type KeyPath, readYamlFile } from "@hermes-action/config";
import { readBytes, saveFile, valueAt } from "@hermes-action/runtime/home";
import { parse } from "yaml";
import { initHost } from "../init.js";
import { EditedFile, readOwnersFile } from "../manifest/edited-file.js";
import { refusal } from "../manifest/load.js";
import type { Texts } from "./answers.js";
import { editsFor } from "./merge.js";
import { FILE_NAMES, templateText } from "./template.js";

const PARTS = ["config", "manifest"] as const;
const pathOf = (env: Env, part: keyof Texts): string => join(configDirectory(env), FILE_NAMES[part]);

/** A host that was described by hand is not ours to describe anew. What `host init` has left untouched is. */
export function assertNoOtherHost(env: Env): void {
  const path = pathOf(env, "manifest");
  if (
    readOwnersFile(path) === undefined ||
    PARTS.every((part) => readOwnersFile(pathOf(env, part)) === templateText(part))
  )
    return;
  throw new BridgeError(
    "file_exists",
    `${path} describes a host that \`host setup\` did not make.`,
    "Go on with `hermes-action host plan`. Or add --force, which replaces it and config.yaml, and keeps a copy of both.",
  );
}

/** The little that a first run changes of what the owner's config states: the vault as answered, and the phone as a channel. */
function firstBase(ours: unknown, theirs: unknown): object {
  const channels = valueAt(ours, ["approvals", "channels"]);
  return {
    approvals: { channels: Array.isArray(channels) ? channels.filter((name) => name !== "telegram") : undefined },
    vault: valueAt(ours, ["vault"]) ? { path: valueAt(theirs, ["vault", "path"]) } : undefined,
  };
}

function merged(path: string, text: string, wanted: string, earlier: string | undefined, notes: string[]): string {
  const [ours, theirs] = [parse(wanted, { merge: true }), readYamlFile(path, refusal)?.value ?? {}];
  const base = earlier === undefined ? firstBase(ours, theirs) : parse(earlier, { merge: true });
  const kept: KeyPath[] = [];
  const edits = [...editsFor({ base, ours, theirs }, kept)];
  if (kept.length > 0) notes.push(`${path} keeps your own ${kept.map(formatPath).join(", ")}.`);
  return edits.length > 0 ? edits.reduce((file, edit) => file.set(...edit), new EditedFile(path)).text : text;
}

function backUp(env: Env, path: string): string {
  const directory = join(stateDirectory(env), "backups");
  const copy = join(directory, `${new Date().toISOString().replace(/[:.]/g, "-")}-${basename(path)}`);
  ensurePrivateDirectory(directory);
  saveFile(copy, readBytes(path) ?? "", 0o600);
  return copy;
}

export interface WrittenFiles {
  notes: string[];
  /** Puts both files back as they were. */
  undo(): void;
}

/** `earlier` is what the last answers made. With `replace`, nothing of the files stays. */
export function writeFiles(env: Env, texts: Texts, earlier: Texts | undefined, replace: boolean): WrittenFiles {
  const notes: string[] = [];
  const files = PARTS.map((part) => {
    const path = pathOf(env, part);
    const text = readOwnersFile(path);
    const isOwners = text !== undefined && text !== earlier?.[part] && text !== templateText(part);
    const next = isOwners && !replace ? merged(path, text, texts[part], earlier?.[part], notes) : texts[part];
    return { path, before: readBytes(path), next, isOwners, changes: next !== text };
  }).filter(({ changes }) => changes);
  for (const { path, isOwners } of files)
    if (isOwners) notes.push(`A copy of ${path} as it was is in ${backUp(env, path)}`);
  for (const { path, next } of files) saveFile(path, next);
  initHost(configDirectory(env));
  return {
    notes,
    undo() {
      for (const { path, before } of files) {
        if (before) saveFile(path, before);
        else rmSync(path, { force: true });
      }
    },
  };
}
