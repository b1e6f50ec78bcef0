import { fail, pass } from "@hermes-action/base";
import { isManaged } from "@hermes-action/runtime/hook";
import { pluginState } from "@hermes-action/runtime/plugin";
import type { Finding, ProfileView } from "./probe.js";

/** One that is only outdated still reports, and the next run replaces it. */
export function checkPlugin({ host, profile, home }: ProfileView): Finding {
  if (!isManaged(host.env, profile)) return [];
  const [id, state] = [`plugin:${profile}`, pluginState(home)];
  if (state === "current" || state === "outdated") return [pass(id, "It is in place.")];
  const detail = `The hermes-action plugin of ${profile} is ${state}, so Hermes' TUI gets past the gates and no result is kept.`;
  return [fail(id, `${detail}\nRun: hermes-action host apply`)];
}
