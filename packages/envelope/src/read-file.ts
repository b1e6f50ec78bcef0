import { existsSync, realpathSync, statSync } from "node:fs";
import { BridgeError, decodeText, isInside, markedEncoding, readRegularFile } from "@hermes-action/base";
import { holdsPrivateKey, isCredentialPath } from "./credentials.js";

export const MAX_FILE_BYTES = 256_000;

export interface FileText {
  text: string;
  encoding: string;
}

/** A file's text, or why a directory or glob leaves it out. */
export type Reading = FileText | { skipped: string };

export interface FileOptions {
  /** Of files without a byte-order mark. Unset: UTF-8. */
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
  const decoded = file.size > file.bytes.length ? undefined : decodeText(file.bytes, encoding);
  if (decoded?.ok) return decoded;
  // As git tells a binary file, which a directory may hold among its text.
  if (file.bytes.includes(0) && !markedEncoding(file.bytes))
    return { skipped: "it holds NUL bytes, so it is not text" };
  if (!decoded) throw tooLarge(name, file.size);
  const hint =
    "State the file's encoding with --context-encoding (config: context.encoding), such as shift_jis, or save it as " +
    "UTF-8. Beside a stated encoding, UTF-8 needs a byte-order mark.";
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
