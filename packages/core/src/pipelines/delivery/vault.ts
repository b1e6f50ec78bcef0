import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { BridgeError, clipToBytes, messageOf, shortId, writeFileAtomic } from "@hermes-action/base";
import type { DeliveryRecord, RunRecord } from "@hermes-action/jobs";
import type { Answer } from "../view.js";
import { headline, sections } from "./wording.js";

/** Without what a file system, a sync service or an Obsidian link would stumble over. */
function fileName({ id, pipeline }: RunRecord, day: string): string {
  const name = clipToBytes(pipeline.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-"), 100);
  return `${day} ${name} ${shortId(id)}.md`;
}

/** The name belongs to the run, so a retry after a crash writes no second note, and never replaces an edited one. */
export function writeNote(
  { path, folder, day }: NonNullable<DeliveryRecord["vault"]>,
  run: RunRecord,
  answers: Answer[],
): void {
  // Creating it would put the note where no sync service looks, and stand in the way of the mount.
  if (!existsSync(path))
    throw new BridgeError(
      "state_unavailable",
      `The vault ${path} does not exist.`,
      "Check vault.path, and that it is mounted.",
    );
  const facts = {
    pipeline: run.pipeline,
    run: run.id,
    status: run.status,
    finished: new Date(run.finishedAt ?? 0).toISOString(),
  };
  const properties = Object.entries(facts).map(([name, value]) => `${name}: ${JSON.stringify(value)}\n`);
  const note = join(folder, fileName(run, day));
  try {
    mkdirSync(folder, { recursive: true });
    if (!existsSync(note))
      writeFileAtomic(note, `---\n${properties.join("")}---\n\n${headline(run)}\n\n${sections(answers)}\n`);
  } catch (error) {
    const message = `The note could not be written to ${folder}: ${messageOf(error)}.`;
    throw new BridgeError(
      "state_unavailable",
      message,
      "Check the folder's permissions, and that the disk is not full.",
    );
  }
}
