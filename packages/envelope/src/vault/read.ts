import { statSync } from "node:fs";
import { BridgeError, invalidRequest } from "@hermes-action/base";
import type { Vault } from "./vault.js";

const PAGE_CHARACTERS = 20_000;

export interface Page {
  note: string;
  modified: string;
  text: string;
  /** Where the rest begins, if there is more. */
  nextOffset?: number;
}

const refusal = (link: string, fault: string): BridgeError =>
  new BridgeError(
    "invalid_context",
    `"${link.slice(0, 200)}" ${fault}.`,
    "Search for the note, and give its path from the top of the vault.",
  );

export function fileNamed(vault: Vault, link: string): string {
  const isWhole = link.startsWith(`${vault.root}/`);
  const found = vault.locate(isWhole ? link.slice(vault.root.length + 1) : link);
  if ("fault" in found) throw refusal(link, found.fault);
  return found.path;
}

/** A slice that parts no surrogate pair. */
export function sliceOf(text: string, start: number, end: number): string {
  const whole = (index: number): number => ((text.codePointAt(index - 1) ?? 0) > 0xffff ? index + 1 : index);
  return text.slice(whole(Math.max(0, start)), whole(end));
}

export function readPage(vault: Vault, link: string, offset = 0): Page {
  const path = fileNamed(vault, link);
  const reading = vault.read(path);
  if ("fault" in reading) throw refusal(link, reading.fault);
  const { length } = reading.text;
  if (offset > length) throw invalidRequest(`The note has only ${length} characters.`, "Give a smaller offset.");
  const end = offset + PAGE_CHARACTERS;
  return {
    note: vault.nameOf(path),
    modified: statSync(path).mtime.toISOString(),
    text: sliceOf(reading.text, offset, end),
    ...(end < length && { nextOffset: end }),
  };
}
