import { existsSync } from "node:fs";
import { compact, type Limits, MODES, type Script } from "@hermes-action/base";
import { userConfigPath } from "@hermes-action/config";
import { CATALOGUE } from "@hermes-action/policy/tools";
import { tryHermesConfig, valueAt } from "@hermes-action/runtime/home";
import { namedServers } from "../manifest/rules.js";
import type { CronEntry } from "../manifest/schema.js";
import { openResource } from "../resources/open.js";
import { fingerprint, keyOf } from "../resources/resource.js";
import { pinnedEnvironment } from "./bridge-wiring.js";
import type { DesiredState } from "./state.js";

function scriptOf({ pipeline, mode, command = [] }: CronEntry): Script | undefined {
  if (pipeline !== undefined) return compact({ pipeline, mode });
  const [first, second, name] = command;
  if (first === "improve") return { improve: true };
  if (first !== "pipeline" || second !== "run" || name === undefined) return undefined;
  const cap = /--mode[ =](\S+)/.exec(command.join(" "))?.[1];
  return compact({ pipeline: name, mode: MODES.find((known) => known === cap) });
}

export function declareLimits(desired: DesiredState): void {
  const { manifest, path, configPath } = desired.host;
  const budget = manifest.budget?.monthly_usd === undefined ? undefined : manifest.budget;
  if (!budget && Object.keys(manifest.profiles).length === 0) return;
  const scripts: Limits["scripts"] = {};
  for (const [profile, { cron = [] }] of Object.entries(manifest.profiles))
    for (const entry of cron) {
      const script = scriptOf(entry);
      if (script) scripts[profile] = { ...scripts[profile], [entry.name]: script };
    }
  const { PATH: _, ...env } = pinnedEnvironment(desired);
  const limits: Limits = { manifest: path, config: configPath, env, budget, timezone: manifest.timezone, scripts };
  limits.servers = [...new Set([...namedServers(desired.host), ...CATALOGUE.flatMap(({ names }) => names)])].sort();
  limits.hermes = desired.machine.hermesProgram;
  desired.add({ kind: "limits", profile: "", name: "" }, compact(limits));
}

/** What config.yaml says by its owner's hand stays. */
export async function declareLocale(desired: DesiredState): Promise<void> {
  const { host, machine, hostState } = desired;
  if (!existsSync(userConfigPath(machine.env))) return;
  const isJapanese = valueAt(tryHermesConfig(machine.root), ["display", "language"]) === "ja";
  const { language = isJapanese ? "ja" : undefined, timezone } = host.manifest;
  for (const [name, value] of Object.entries(compact({ language, timezone }))) {
    const address = { kind: "own-setting", profile: "", name } as const;
    const current = await openResource(machine, address).read();
    const isOurs = hostState.claims[keyOf(address)]?.accepted.includes(fingerprint(current));
    if (current === undefined || current === value || isOurs) desired.add(address, value);
    else {
      desired.leaveAlone(address);
      desired.notices.add(`config.yaml has a ${name} of its own, which the bot uses in place of the manifest's.`);
    }
  }
}
