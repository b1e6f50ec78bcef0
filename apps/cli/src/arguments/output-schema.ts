import { BridgeError, readTextFile, resolveUserPath } from "@hermes-action/base";

// Core has the limit that counts. This one only keeps a wrong file from being read whole.
const MAX_FILE_BYTES = 1024 * 1024;

/** As text, so that core sees every digit and key as it was written. */
export function readSchema(path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  const file = readTextFile(resolveUserPath(path, process.cwd(), process.env), MAX_FILE_BYTES);
  if (file.ok) return file.text;
  throw new BridgeError(
    "invalid_schema",
    `The output schema "${path}" cannot be used: ${file.reason}.`,
    "Name a file that holds a JSON Schema, saved as UTF-8.",
  );
}
