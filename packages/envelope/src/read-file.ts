import { existsSync, realpathSync, statSync } from "node:fs";
import { BridgeError, decodeText, isInside, looksBinary, readRegularFile } from "@hermes-action/base";
import { holdsPrivateKey, isCredentialPath } from "./credentials.js";

export const MAX_FILE_BYTES = 256_000;

/** A file's text, or why a directory or glob leaves it out. */
export type Reading = { text: string } | { skipped: string };

export interface FileOptions {
  /** How to read files that are not Unicode. */
  encoding?: string;
  /** Files and directories that hold secrets, whatever their names. */
  secretPaths?: readonly string[];
}

export function refusal(name: string, reason: string, hint: string): BridgeError {
  return new BridgeError("invalid_context", `The context "${name}" cannot be used: ${reason}.`, hint);
}

export function tooLarge(name: string, bytes: number): BridgeError {
  return new BridgeError(
    "context_too_large",
    `The context "${name}" is too large: it has ${bytes} bytes, and one document may have ${MAX_FILE_BYTES} as UTF-8.`,
    "Split it, or pass only the part that matters.",
  );
}

export function readText(path: string, name: string, encoding: string | undefined): Reading {
  // UTF-16 needs up to twice the bytes for the same text.
  const file = readRegularFile(path, 2 * MAX_FILE_BYTES + 2);
  if (!file.ok) throw refusal(name, file.reason, "Name a readable file, a directory or a glob.");
  if (file.size > file.bytes.length) {
    if (looksBinary(file.bytes)) return { skipped: "it is not text" };
    throw tooLarge(name, file.size);
  }
  const decoded = decodeText(file.bytes, encoding);
  if (decoded.ok) return { text: decoded.text };
  if (decoded.binary) return { skipped: decoded.reason };
  const hint =
    "Save it as UTF-8, or state its encoding, as in --context-encoding shift_jis (config: context.encoding).";
  throw refusal(name, decoded.reason, hint);
}

/** By its own name, or by that of the file that it links to. */
export function isCredentialFile(path: string, { secretPaths = [] }: FileOptions): boolean {
  const real = realpathSync(path);
  const isSecret = secretPaths.some((secret) => existsSync(secret) && isInside(realpathSync(secret), real));
  return isSecret || isCredentialPath(path) || isCredentialPath(real);
}

/** A file that the caller did not name, but that a directory or glob brought along. */
export function readFound(path: string, name: string, base: string, options: FileOptions): Reading {
  if (!existsSync(path) || !statSync(path).isFile()) return { skipped: "it is not a regular file" };
  const real = realpathSync(path);
  if (!isInside(realpathSync(base), real)) return { skipped: "it is a link to elsewhere" };
  const credential = { skipped: "it looks like a credential" };
  if (isCredentialFile(path, options)) return credential;
  const reading = readText(real, name, options.encoding);
  return "text" in reading && holdsPrivateKey(reading.text) ? credential : reading;
}
