import { canonicalJson, sha256 } from "@hermes-action/base";
import type { Ran } from "../machine/run.js";
import type { Kind } from "./open.js";

/** Names one thing on the machine. It is stored, so it holds no absolute path. */
export interface Address {
  kind: Kind;
  /** Empty for what belongs to no profile. */
  profile: string;
  name: string;
}

export const keyOf = ({ kind, profile, name }: Address): string => `${kind}:${profile}:${name}`;

/** One thing on the machine that has a value, which is JSON. Undefined means that it is not there. */
export interface Resource {
  /** What a person calls it. */
  target: string;
  read(): unknown;
  /** Returns what a program said, for when reading back shows that it did not work. */
  write(value: unknown): Promise<Ran | undefined> | Promise<void> | void;
  /** Throws if `write` is bound to fail. */
  validate?(value: unknown): void;
  /** The value as text, without secrets. `stated` is what the manifest says, if anything. */
  show?(value: unknown, stated: unknown): string;
  /** Whether a value that we did not write is a person's work, to be replaced only with --force. */
  isUserWork?(value: unknown, owned: boolean): boolean;
  /** Whether it is still what Hermes wrote as it created the profile. */
  isFromCreation?(): boolean;
  /** Hermes and `improve` are meant to change it, so an edit is no drift. */
  mayDiverge?: boolean;
  /** The nearest value that a rollback may bring back. */
  restorable?(value: unknown): unknown;
  /** The text file that it shares with other resources, from Hermes' root. The gateway reads it only as it starts. */
  sharedFile?: string;
  /** Ours is then removed even after somebody has changed it. */
  runsByItself?: true;
}

/** A thing that is there or not, and has no other value. */
export const presence = (target: string, isThere: () => unknown, write: Resource["write"]): Resource => ({
  target,
  read: () => (isThere() ? true : undefined),
  write,
  show: () => "",
});

export function fingerprint(value: unknown): string {
  return value === undefined ? "absent" : sha256(canonicalJson(value));
}

export const same = (a: unknown, b: unknown): boolean => fingerprint(a) === fingerprint(b);

export const MASK = "********";

/** The fingerprint by which a value is known as ours. */
export const ownedFingerprint = (resource: Resource, value: unknown): string =>
  fingerprint(resource.restorable?.(value) ?? value);
