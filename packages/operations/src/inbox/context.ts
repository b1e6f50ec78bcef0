import { statSync } from "node:fs";
import { BridgeError, clipToBytes } from "@hermes-action/base";
import { secretsPath } from "@hermes-action/config";
import { readContext } from "@hermes-action/envelope";
import { Vault } from "@hermes-action/envelope/vault";
import type { Host } from "../host.js";
import { type Document, documentOf, Linked } from "./links.js";
import type { NoteRequest } from "./note.js";

/** A link to a note that was never written is usual, so it holds a request up for only so many times `settle`. */
const LINK_PATIENCE = 6;
const UNSENT_BYTES = 4000;

/** Something that a note needs has not been synced yet. `isBrief`: that is not worth a reply. */
export class NotYet extends Error {
  readonly isBrief: boolean;

  constructor(message: string, { isBrief }: { isBrief: boolean }) {
    super(message);
    this.isBrief = isBrief;
  }
}

/** What goes to Hermes with a note, and what could not. */
export interface NoteContext extends Pick<Linked, "files" | "unsent"> {
  documents: Document[];
}

interface NoteState {
  vault: string;
  /** Of the note. */
  path: string;
  settleMs: number;
  waitedMs: number;
}

function locate(vault: Vault, link: string): string {
  const found = vault.locate(link);
  if ("path" in found) return found.path;
  const message = `The context "${link}" ${found.fault}.`;
  if (found.isMissing) throw new NotYet(message, { isBrief: false });
  throw new BridgeError("invalid_context", message, "Name a note by its path from the top of the vault.");
}

/** Reads what a note names and links to, as a caller who may see the vault and nothing else. */
export async function gather(
  { config, env, state, root }: Host,
  request: NoteRequest,
  { vault: folder, path, settleMs, waitedMs }: NoteState,
): Promise<NoteContext> {
  const secretPaths = [secretsPath(config, env), state];
  const vault = new Vault(folder, { secretPaths: [...secretPaths, root], encoding: config.context.encoding });
  const isChanging = (file: string): boolean => Math.abs(Date.now() - statSync(file).ctimeMs) < settleMs;
  const paths = request.context.map((link) => locate(vault, link));
  const changing = paths.find(isChanging);
  if (changing) throw new NotYet(`The context "${vault.nameOf(changing)}" is still changing.`, { isBrief: true });
  const bounds = { cwd: folder, env, confineTo: [folder], secretPaths };
  const maxBytes = config.runtime.max_context_bytes;
  const named = (await readContext(paths, { ...bounds, maxBytes })).documents;

  const isPipeline = request.pipeline !== undefined;
  // A pipeline's steps also get each other's answers.
  const allowed = isPipeline ? maxBytes / 2 : maxBytes;
  const left = named.reduce((bytes, { text }) => bytes - Buffer.byteLength(text), allowed);
  const limits = { room: left - Math.min(UNSENT_BYTES, left / 10), attaching: isPipeline ? undefined : bounds };
  const linked = new Linked(vault, { path, text: request.prompt }, paths, limits);
  if (waitedMs < Math.min(LINK_PATIENCE * settleMs, 300_000) && (linked.hasMissing || linked.paths.some(isChanging)))
    throw new NotYet("A linked note may still be on its way.", { isBrief: true });

  const documents = [...named.map(({ name, text }) => documentOf(name, text)), ...linked.documents];
  // Otherwise Hermes would make up what they say.
  const unsent = left > 0 ? clipToBytes(linked.unsent.join("\n"), Math.floor(left - limits.room)) : "";
  if (unsent) documents.push({ name: "Links that could not be sent", text: unsent });
  return { documents, files: linked.files, unsent: linked.unsent };
}
