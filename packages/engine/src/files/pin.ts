// A yes covers the files that an action sends as they were shown: each is hashed when the action is proposed, and
// again just before it is made.
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import {
  compact,
  type Env,
  isInside,
  type Rehearsal,
  requestFolder,
  resolveUserPath,
  unlessFaulty,
} from "@hermes-action/base";
import type { ActionRecord, NewAction, PinnedFile, Store } from "@hermes-action/jobs";
import { classify, likelyAttachments } from "@hermes-action/policy/tools";
import { homeFor, tryHermesConfig, valueAt } from "@hermes-action/runtime/home";
import { whyUnreadableIn } from "../calls/reads.js";
import { callOf, identityOf } from "../calls/stored.js";
import { examine, MAX_HASHED_BYTES } from "./examine.js";

export interface FileContext {
  env: Env;
  /** Where the Hermes that makes the call runs, and with it its MCP servers. */
  cwd: string;
  /** What the action's request may read. Without it, nothing but the request's own folder. */
  bounds?: Rehearsal;
  /** The actions before it in its approval. */
  earlier(): readonly NewAction[];
}

/** Whether any argument, such as a command, holds this text. */
const mentions = ({ args = "{}" }: NewAction, text: string): boolean =>
  JSON.stringify(JSON.parse(args)).includes(JSON.stringify(text).slice(1, -1));

function mayWrite(earlier: NewAction, { path, state }: PinnedFile): boolean {
  if (state === "missing") return true;
  const call = callOf(earlier);
  return call !== undefined && classify(call).local && mentions(earlier, basename(path));
}

function locate(named: string, action: NewAction, { env, cwd }: FileContext): string | undefined {
  // A tool and the file system may each resolve these in their own way.
  if (named.split("/").includes("..") || /^~[^/]|^\s|\s$/.test(named)) return undefined;
  if (isAbsolute(named) || named.startsWith("~/")) return resolveUserPath(named, "/", env);
  const config = action.server && tryHermesConfig(homeFor(env, action.profile));
  const serversOwn = config && valueAt(config, ["mcp_servers", action.server ?? "", "cwd"]);
  const path = resolve(action.directory ?? cwd, typeof serversOwn === "string" ? serversOwn : "", named);
  return existsSync(path) ? path : undefined;
}

/** To open and close one of the store's files would drop this process's locks on it, and so let the store be damaged. */
function isOurState(path: string, { directory }: Store): boolean {
  if (!existsSync(path)) return false;
  const [real, state] = [realpathSync(path), realpathSync(directory)];
  return isInside(state, real) && !isInside(dirname(requestFolder(state, "any").root), real);
}

function filesOf(store: Store, action: NewAction, around: FileContext): PinnedFile[] {
  const call = callOf(action);
  if (!call) return [];
  const { root, copies } = requestFolder(store.directory, action.origin.requestId);
  const namesFolder = call.json.includes(action.origin.requestId) && existsSync(copies);
  const attached = (namesFolder ? readdirSync(copies) : []).map((name) => join(copies, name));
  const named = [
    ...classify(call).files,
    ...likelyAttachments(call.values).filter((one) => /^[/~.]/.test(one) || locate(one, action, around)),
    ...attached.filter((path) => mentions(action, path)),
  ];
  const located = new Map<string, string | undefined>();
  for (const one of named) {
    const path = locate(one, action, around);
    located.set(path ?? one, path);
  }
  const earlier = located.size > 0 ? around.earlier() : [];
  const { bounds = { roots: [], secretPaths: [] } } = around;
  let room = MAX_HASHED_BYTES;
  return [...located].map(([shown, path]) => {
    if (path === undefined || isOurState(path, store)) return { path: shown, state: "unchecked" };
    const file = examine(path, room);
    if (file.state === "hashed") room -= file.bytes ?? 0;
    const madeEarlier = !attached.includes(path) && earlier.some((one) => mayWrite(one, file));
    // In doubt it is private.
    const isPrivate = unlessFaulty(() => whyUnreadableIn(root, path, bounds) !== undefined) ?? true;
    return compact({ ...file, madeEarlier: madeEarlier || undefined, isPrivate: isPrivate || undefined });
  });
}

/** The action with its files and its fingerprint. A file that it already has keeps the state in which it was shown. */
export function withFiles<Action extends NewAction>(store: Store, action: Action, around: FileContext): Action {
  const files = filesOf(store, action, around).map((now) => action.files?.find(({ path }) => path === now.path) ?? now);
  // Two requests that send one invoice have a folder each, and the second must still be known as a repeat.
  const contents = files.map(({ sha256 }) => sha256 ?? "").join("");
  const args = contents ? action.args?.replaceAll(action.origin.requestId, contents) : action.args;
  const hash = store.actions.fingerprint(identityOf({ ...action, args }));
  return { ...action, hash, files: files.length > 0 ? files : undefined };
}

function hasChanged({ path, state, bytes, sha256 }: PinnedFile): boolean {
  if (state === "unchecked") return bytes !== undefined && examine(path, 0).bytes !== bytes;
  const now = examine(path, bytes ?? 0);
  return now.state !== state || now.sha256 !== sha256;
}

export const anyFileChanged = ({ files = [] }: Pick<ActionRecord, "files">): boolean => files.some(hasChanged);

/**
 * Whether a commit must stop before its next action. A file that one of its own actions may write is checked before
 * the first of them, and every other just before its own.
 */
export function changedBefore(store: Store, next: ActionRecord): boolean {
  const { files = [], id, commitJobId = "" } = next;
  if (files.some((file) => !file.madeEarlier && hasChanged(file))) return true;
  if (store.actions.firstOf(commitJobId)?.id !== id) return false;
  const later = store.actions.ofJob(commitJobId).flatMap((action) => action.files ?? []);
  return later.some((file) => file.madeEarlier && hasChanged(file));
}
