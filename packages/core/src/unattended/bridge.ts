// For `operations`, which acts on a host with nobody at the keyboard. Not a public interface.
import { existsSync } from "node:fs";
import { stateDirectory, storePath } from "@hermes-action/base";
import type { Bridge } from "../api.js";
import { type Pipelines, pipelinesOf } from "../pipelines/api.js";
import { atDesk } from "../record/desk.js";
import type { BridgeOptions, Errand, Scope } from "../scope.js";
import { openSession } from "../session.js";
import * as notes from "./notes.js";
import { type NoticeChannel, noticeChannels, senderFor } from "./notices.js";
import * as skills from "./skill-change.js";

export { isLocked, type Lock, tryLock } from "@hermes-action/jobs";
export { basicEnvironment, runLimited } from "@hermes-action/runtime";
export type { NoticeChannel };

/** A module's functions, each with its scope filled in. */
type Bound<Module> = {
  [Name in keyof Module]: Module[Name] extends (scope: Scope, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : never;
};

export interface HostBridge {
  approvals: Pick<Bridge["approvals"], "get">;
  notes: Bound<typeof notes>;
  skills: Bound<typeof skills>;
  pipelines: Pipelines;
  jobs: Pick<Bridge["jobs"], "list">;
  /** Recovers from crashes and starts the worker if work is waiting. It creates no store. */
  tend(): Promise<void>;
  /** Those that are configured. */
  noticeChannels(): NoticeChannel[];
  /** Throws if the channel cannot be used; else it returns a way to send plain text there. */
  senderFor(channel: NoticeChannel): (text: string) => Promise<unknown>;
}

/** It holds nothing open between calls, and so needs no closing. */
export function openHostBridge(options: BridgeOptions, errand: Errand): HostBridge {
  const { scope, call, stored } = openSession(options, { transport: errand });
  // Approvers and the audit log must see that the operator did not ask for this.
  scope.principal = `host:${errand}`;
  return {
    approvals: { get: stored(({ approvals }) => approvals.get) },
    notes: {
      submit: stored(() => notes.submit),
      noteRefusal: stored(() => notes.noteRefusal),
      recall: stored(() => notes.recall),
      follow: stored(() => notes.follow),
      withdraw: stored(() => notes.withdraw),
    },
    skills: {
      assertCanPropose: stored(() => skills.assertCanPropose),
      noteFailure: (run) => skills.noteFailure(scope, run),
      propose: stored(() => skills.propose),
      useYes: stored(() => skills.useYes),
    },
    pipelines: pipelinesOf({ scope, stored }),
    jobs: { list: stored(({ jobs }) => jobs.list) },
    tend: () => call(() => (existsSync(storePath(stateDirectory(scope.env))) ? atDesk(scope, () => {}) : undefined)),
    noticeChannels: () => noticeChannels(scope),
    senderFor: (channel) => senderFor(scope, channel),
  };
}
