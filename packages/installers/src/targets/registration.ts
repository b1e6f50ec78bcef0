import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Env } from "@hermes-action/base";
import type { AgentCli } from "../agent-cli.js";
import { type AgentId, ENTRY_NAME } from "../agents.js";
import type { Format } from "../edit/entry-file.js";
import { partsOf, withEntry } from "../edit/entry-file.js";
import { json } from "../edit/json.js";
import { openTextFile, saveTextFile, type TextFile } from "../edit/text-file.js";
import { toml } from "../edit/toml.js";
import { splitEntry } from "../entry-parts.js";
import { readInstallRecord, removeInstallRecord, saveInstallRecord } from "../install-records.js";
import { type Entry, isPlainEntry, type Server, serverOf } from "../server.js";
import { Conflict, type Outcome } from "../step.js";
import type { Transaction } from "../transaction.js";

export const formatOf = (agent: AgentId): Format => (agent === "codex" ? toml : json);

interface Registration {
  path: string;
  format: Format;
  env: Env;
  /** Absent for a project's file, and for removing the entry of an agent that is gone. */
  cli?: AgentCli;
  /** Undefined removes it. */
  entry?: Entry;
  force: boolean;
}

// On its first run Claude Code adds these, which it can add again.
const BOOKKEEPING = /^(machineID|userID|firstStart.*|seenNotifications|cached.*|hasReset.*|.*migrat.*)$/i;

/** Whether nothing that matters has changed. */
function keeps(after: Record<string, unknown>, before: Record<string, unknown>): boolean {
  const keys = [...Object.keys(before), ...Object.keys(after).filter((key) => !BOOKKEEPING.test(key))];
  return keys.every((key) => isDeepStrictEqual(after[key], before[key]));
}

/** A running agent writes to its config at any time. */
function share({ path, format }: Registration, found: TextFile, transaction: Transaction): void {
  const before = partsOf(format, found.text);
  transaction.share(path, {
    hasChanged: () => !keeps(partsOf(format, openTextFile(path).text).rest, before.rest),
    withoutOurChange() {
      const file = openTextFile(path);
      const isAsBefore = isDeepStrictEqual(partsOf(format, file.text).entry, before.entry);
      if (isAsBefore) return file.encode(file.text ?? "");
      return file.encode(withEntry(format, file.text, before.entry as Entry | undefined).text ?? "");
    },
  });
}

/** Returns the file to put our entry into. */
async function askAgent(
  cli: AgentCli,
  { path, format, entry }: Registration,
  transaction: Transaction,
): Promise<TextFile> {
  const { signal } = transaction;
  const original = openTextFile(path);
  const before = partsOf(format, original.text);
  transaction.makeDirectory(dirname(path));
  // Claude Code refuses to add over an entry, and Codex would keep none of it either.
  if (before.entry !== undefined) await cli.remove(signal);
  if (entry) await cli.add(entry, signal);
  // It rewrites its file on every command, so it is asked before the file gets its last form.
  if (entry && cli.agent === "claude-code") await cli.confirm(entry, signal);

  const written = openTextFile(path);
  const after = partsOf(format, written.text);
  if (!isDeepStrictEqual(serverOf(after.entry), serverOf(entry)))
    throw new Error(`${cli.program} reported success, but ${path} does not show it`);
  // Both CLIs reformat the whole file, and Codex drops its line ends, byte-order mark and mode. So the entry goes
  // into the original bytes, unless a running agent has changed something else in the meantime.
  return keeps(after.rest, before.rest) ? original : written;
}

async function apply(registration: Registration, choices: Entry, transaction: Transaction): Promise<void> {
  const { path, format, env, cli, entry } = registration;
  const found = openTextFile(path);
  share(registration, found, transaction);
  const existing = partsOf(format, found.text).entry;
  // Codex cannot even load a file with the choices for a server that is not defined.
  const isOrphan = existing !== undefined && splitEntry(existing).definition === undefined;
  const file = cli && !isOrphan ? await askAgent(cli, registration, transaction) : found;
  const whole = entry && { ...entry, ...choices };
  const { text, inserted } = withEntry(format, file.text, whole, readInstallRecord(path, env).inserted);
  saveTextFile(transaction, file, text, cli && 0o600);
  if (!entry) return removeInstallRecord(transaction, path, env);
  if (cli?.agent === "codex") await cli.confirm(entry, transaction.signal, choices.enabled === false);
  saveInstallRecord(transaction, path, env, { entry, inserted });
}

/** `known` is the entry that this version would write, for an install whose record is gone. */
export function planRegistration(registration: Registration, known?: Entry): Outcome {
  const { path, format, env, entry, force } = registration;
  const { text } = openTextFile(path);
  const found = partsOf(format, text).entry;
  const { definition: existing, choices } = splitEntry(found);
  if (isDeepStrictEqual(entry ? existing : found, entry)) return { action: "unchanged" };

  // A project's portable entry works as it is, for everyone who shares the file.
  const isPortable = !registration.cli && isPlainEntry(existing) && (existing as Entry).command === "hermes-action";
  if (isPortable && entry?.command && !force)
    return { action: "unchanged", detail: "It starts hermes-action from PATH." };

  const record = readInstallRecord(path, env);
  const isOurs =
    existing === undefined ||
    isPlainEntry(existing) ||
    [record.entry, known].some((own) => isDeepStrictEqual(own, existing));
  if (!isOurs && !force) {
    throw new Conflict(
      `Its entry "${ENTRY_NAME}" has been customised, or is not ours. ${entry ? "Replace" : "Remove"} it with --force.`,
    );
  }
  // What was allowed to another's server is not allowed to ours.
  const kept = isOurs ? choices : {};
  // Only to find out now whether the file can be edited.
  withEntry(format, text, entry && { ...entry, ...kept }, record.inserted);
  return {
    action: entry ? (existing === undefined ? "created" : "updated") : "removed",
    ...(!isOurs && { forced: true }),
    apply: (transaction) => apply(registration, kept, transaction),
  };
}

/** The server of our own earlier entry, so that a plain second install keeps its host or its config file. */
export function earlierServer(path: string, format: Format, env: Env): Server | undefined {
  const existing = splitEntry(partsOf(format, openTextFile(path).text).entry).definition;
  return isDeepStrictEqual(existing, readInstallRecord(path, env).entry) ? serverOf(existing) : undefined;
}
