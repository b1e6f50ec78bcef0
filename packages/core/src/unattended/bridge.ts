// For `operations`, which acts on a host with nobody at the keyboard. Not a public interface.
import { existsSync } from "node:fs";
import { stateDirectory, storePath } from "@hermes-action/base";
import type { Bridge } from "../api.js";
import { type Pipelines, pipelinesOf } from "../pipelines/api.js";
import { atDesk } from "../record/desk.js";
import type { BridgeOptions, Errand } from "../scope.js";
import { openSession } from "../session.js";
import { type NoticeChannel, noticeChannels, senderFor } from "./notices.js";

export { type Lock, tryLock } from "@hermes-action/jobs";
export type { NoticeChannel };

export interface HostBridge {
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
    pipelines: pipelinesOf({ scope, stored }),
    jobs: { list: stored(({ jobs }) => jobs.list) },
    tend: () => call(() => (existsSync(storePath(stateDirectory(scope.env))) ? atDesk(scope, () => {}) : undefined)),
    noticeChannels: () => noticeChannels(scope),
    senderFor: (channel) => senderFor(scope, channel),
  };
}
