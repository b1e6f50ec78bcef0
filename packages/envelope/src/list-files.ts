import { readdirSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { ancestors, type Env, findRepositoryRoot, readRegularFile, resolveUserPath } from "@hermes-action/base";
import ignore from "ignore";
import picomatch from "picomatch";
import { git } from "./git.js";

type IgnoreRule = (path: string) => boolean;

const NEVER_WANTED = new Set([".git", "node_modules"]);

function ignoreRule(directory: string): IgnoreRule {
  const file = readRegularFile(join(directory, ".gitignore"), 1024 * 1024);
  // Not strictly: a comment in another encoding must not switch the patterns off.
  const patterns = ignore({ allowRelativePaths: true }).add(file.ok ? file.bytes.toString() : "");
  return (path) => patterns.ignores(relative(directory, path) + (path.endsWith("/") ? "/" : ""));
}

function* walk(directory: string, inherited: readonly IgnoreRule[], depth: number): Generator<string> {
  const rules = [...inherited, ignoreRule(directory)];
  for (const entry of readdirSync(directory, { withFileTypes: true })) {
    const path = join(directory, entry.name);
    if (NEVER_WANTED.has(entry.name) || rules.some((ignores) => ignores(entry.isDirectory() ? `${path}/` : path)))
      continue;
    if (!entry.isDirectory()) yield path;
    else if (depth > 1) yield* walk(path, rules, depth - 1);
  }
}

/** The files below a directory that are not ignored, in a stable order. Linked directories are not entered. */
export async function listDirectory(directory: string, env: Env, depth = Number.POSITIVE_INFINITY): Promise<string[]> {
  const root = findRepositoryRoot(directory);
  // Git also knows the user's global ignore file and .git/info/exclude.
  const listed = root && (await git(["ls-files", "--cached", "--others", "--exclude-standard", "-z"], directory, env));
  if (listed !== undefined) {
    const names = listed.split("\0").filter((name) => name && !name.split("/").some((part) => NEVER_WANTED.has(part)));
    return [...new Set(names)].map((name) => resolve(directory, name)).sort();
  }
  const parents = root ? [...ancestors(directory)].slice(1).filter((parent) => parent.length >= root.length) : [];
  return [...walk(directory, parents.map(ignoreRule), depth)].sort();
}

export interface Glob {
  /** The directory before the first wildcard. */
  base: string;
  pattern: string;
}

export function parseGlob(text: string, cwd: string, env: Env): Glob | undefined {
  const { isGlob, base, glob, negated } = picomatch.scan(text);
  return isGlob && !negated
    ? { base: resolveUserPath(base.replace(/\\(.)/g, "$1"), cwd, env), pattern: glob }
    : undefined;
}

export async function listGlob({ base, pattern }: Glob, env: Env): Promise<string[]> {
  if (!statSync(base, { throwIfNoEntry: false })?.isDirectory()) return [];
  const matches = picomatch(pattern);
  const depth = pattern.includes("**") ? undefined : pattern.split("/").length;
  return (await listDirectory(base, env, depth)).filter((path) => matches(relative(base, path)));
}
