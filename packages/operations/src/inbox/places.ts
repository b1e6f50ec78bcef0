import { existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Check, isResponsive, warn } from "@hermes-action/base";
import { DEFAULT_RESULTS_FOLDER } from "@hermes-action/config";
import { pathIn } from "@hermes-action/envelope/vault";
import { type Host, unfinishedUnder } from "../host.js";
import { problem } from "../worded.js";
import { markerPath } from "./taken-notes.js";

export const ID = "inbox";

export interface Folders {
  vault: string;
  inbox: string;
  outbox: string;
  settleMs: number;
}

/** By the disk's own numbers, since it may ignore letter case. */
function areOne(folder: string, other: string): boolean {
  const identity = (path: string): string => {
    const { dev, ino } = statSync(path, { bigint: true });
    // Some file systems of sync clients number nothing.
    return ino === 0n ? realpathSync(path) : `${dev}:${ino}`;
  };
  return existsSync(other) && identity(folder) === identity(other);
}

/** Or why the inbox cannot be served. */
export async function foldersOf(host: Host): Promise<Folders | Check[]> {
  const [settings, stated, marks] = [host.manifest.inbox, host.config.vault?.path, unfinishedUnder(host, ID)];
  if (!settings) return marks ? [warn(ID, `The inbox is not served. ${marks}`)] : [];
  if (!stated) return [warn(ID, "The inbox is not served. Set vault.path in config.yaml.")];
  if (!(await isResponsive(stated))) return [problem(ID, (t) => t.vaultHangs(stated))];
  // Creating either would put notes where no sync client looks, if the vault is only not mounted yet.
  if (!existsSync(stated)) return [problem(ID, (t) => t.noVault(stated))];
  const vault = realpathSync(stated);
  const [inbox, outbox] = [pathIn(vault, settings.folder), pathIn(vault, settings.outbox)];
  if (!existsSync(inbox) && existsSync(markerPath(host.state))) return [problem(ID, (t) => t.noInbox(inbox))];
  if (!existsSync(inbox)) return [warn(ID, `The inbox is not served. Create the folder ${inbox}.`)];
  if (areOne(inbox, outbox)) return [problem(ID, (t) => t.inboxIsOutbox(host.place([ID])))];
  if (areOne(inbox, join(vault, host.config.vault?.results ?? DEFAULT_RESULTS_FOLDER)))
    return [problem(ID, (t) => t.inboxIsResults(host.place([ID])))];
  return { vault, inbox, outbox, settleMs: settings.settle * 1000 };
}
