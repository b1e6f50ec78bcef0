import { lstatSync, realpathSync } from "node:fs";
import { ancestors, isInside } from "@hermes-action/base";

type ToolCall = { values: ReadonlyMap<string, string> };

const PATCH_FRAME = /^\*\*\* (Begin|End) Patch\s*$/;
const PATCH_HEADER = /^\*\*\* (?:Add|Update|Delete|Move) File: (.+)$/;

/** What Hermes' file tools would touch. A header that cannot be read stands as an empty name, which lies nowhere. */
function filesOf({ values }: ToolCall): string[] {
  const lines = values.get("patch")?.split(/\r\n?|\n/) ?? [];
  const headers = lines.filter((line) => line.trimStart().startsWith("***") && !PATCH_FRAME.test(line));
  const patched = headers.flatMap((line) =>
    (PATCH_HEADER.exec(line)?.[1] ?? "").split("->").map((name) => name.trim()),
  );
  return [values.get("path") ?? [], patched].flat();
}

/** After links. For a file that is yet to be written, that of the nearest directory that exists. */
function placeOf(path: string): string | undefined {
  try {
    const existing = [...ancestors(path)].find((part) => lstatSync(part, { throwIfNoEntry: false }));
    return existing && realpathSync.native(existing);
  } catch {
    return undefined;
  }
}

/** Only an absolute path counts: the hook is not told from where Hermes will resolve another. */
export function staysWithin(call: ToolCall, directories: readonly string[]): boolean {
  const roots = directories
    .filter((path) => lstatSync(path, { throwIfNoEntry: false }))
    .flatMap((path) => placeOf(path) ?? []);
  const isWithin = (file: string): boolean => {
    const place = file.startsWith("/") && !file.split("/").includes("..") && placeOf(file);
    return roots.some((root) => place && isInside(root, place));
  };
  const files = filesOf(call);
  return files.length > 0 && files.every(isWithin);
}
