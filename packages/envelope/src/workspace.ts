import { readdirSync } from "node:fs";
import { basename, join, relative } from "node:path";
import {
  type ContextDocument,
  clipToBytes,
  decodeText,
  type Env,
  findRepositoryRoot,
  readRegularFile,
  sharing,
} from "@hermes-action/base";
import { git, gitStatus } from "./git.js";

const MAX_BYTES = 8 * 1024;
const CHANGED_BYTES = 1500;
const TRACKED_BYTES = 3000;

const linesOf = (output: string | undefined): string[] => output?.split("\n").filter(Boolean) ?? [];

function listing(title: string, lines: readonly string[], budget: number): string {
  let used = 0;
  const end = lines.findIndex((line) => {
    used += Buffer.byteLength(line) + 1;
    return used > budget;
  });
  const shown = end < 0 ? lines : [...lines.slice(0, end), `(and ${lines.length - end} more)`];
  return `${title}:\n${shown.join("\n") || "(none)"}`;
}

/** In a large repository the top levels say the most. */
function shallowFirst(paths: readonly string[]): string[] {
  const levels: string[][] = [];
  for (const path of paths) {
    const depth = path.split("/").length;
    levels[depth] ??= [];
    levels[depth].push(path);
  }
  return levels.flat();
}

function readmeStart(root: string): string | undefined {
  // `isFile` is false for a link, which could point at any file of the user's.
  const name = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^readme(\.(md|markdown|rst|txt|adoc))?$/i.test(entry.name))
    .map((entry) => entry.name)
    .sort()[0];
  const file = name === undefined ? undefined : readRegularFile(join(root, name), 1024 * 1024);
  const decoded = file?.ok ? decodeText(file.bytes) : undefined;
  return decoded?.ok ? `Start of ${name}:\n${decoded.text}` : undefined;
}

async function summarise(cwd: string, env: Env): Promise<ContextDocument | undefined> {
  const root = findRepositoryRoot(cwd);
  if (!root) return undefined;
  const [status, tracked] = await Promise.all([gitStatus(root, env), git(["ls-files"], root, env)]);
  const [branch, ...changed] = linesOf(status);
  if (!branch) return undefined;
  const sections = [
    `Repository: ${basename(root)}\nDirectory: ${relative(root, cwd) || "."}\nBranch: ${branch.slice(3)}`,
    listing("Changed files", changed, CHANGED_BYTES),
    listing("Tracked files", shallowFirst(linesOf(tracked)), TRACKED_BYTES),
    readmeStart(root),
  ];
  return { kind: "workspace", name: "workspace", text: clipToBytes(sections.filter(Boolean).join("\n\n"), MAX_BYTES) };
}

const share = sharing<ContextDocument | undefined>();

/** A summary of the repository around `cwd`, since Hermes has no read-only file tool to look for itself. */
export function describeWorkspace(cwd: string, env: Env): Promise<ContextDocument | undefined> {
  return share(cwd, () => summarise(cwd, env));
}
