import { LANGUAGES, own } from "@hermes-action/base";
import { values as is, section, someOf } from "@hermes-action/config";
import * as v from "valibot";
import { operationsEntries } from "./operations.js";
import { scheduleFault } from "./schedule.js";
import { port, secretName, word } from "./shapes.js";

export const MANIFEST_VERSION = 1;
/** In a profile's `mcp`, this stands for our own server. */
export const BRIDGE = "bridge";
/** And this for our read-only tools on the vault, unless the manifest has a server of that name. */
export const VAULT_SERVER = "vault";

const RESERVED_PROFILES = ["hermes", "test", "tmp", "root", "sudo"];
const optional = v.optional;

export const model = section({
  provider: is.label,
  name: is.label,
  base_url: optional(is.url),
  key_env: optional(secretName),
});
const name = is.matching(/^[a-z\d][\w.-]{0,63}$/i, "must be a name of letters, digits, ., - and _");
// No dot: these become parts of a key's path.
const key = is.matching(/^[a-z\d][\w-]{0,63}$/i, "must be a name of letters, digits, - and _");
export const userId = is.count(1, Number.MAX_SAFE_INTEGER);
const hours = optional(is.count(1, 100_000));

const shared = {
  model: optional(model),
  fallback: optional(is.list(model)),
  max_turns: optional(is.maxTurns),
  mcp: optional(is.list(key)),
  toolsets: optional(v.record(key, is.list(is.toolset), "must map platforms to lists of toolsets")),
  approvals: optional(
    section({
      mode: optional(is.oneOf(["manual", "smart", "off"])),
      cron_mode: optional(is.oneOf(["deny", "approve"])),
      timeout: optional(is.count(1, 86_400)),
    }),
  ),
  terminal: optional(
    section({
      backend: optional(is.oneOf(["local", "docker", "ssh", "modal", "daytona", "singularity", "vercel_sandbox"])),
      home_mode: optional(is.oneOf(["auto", "real", "profile"])),
      cwd: optional(is.nonEmptyText),
    }),
  ),
  memory: optional(section({ provider: is.matching(/^[\w-]*$/, `must be a provider's name, or "" for Hermes' own`) })),
  skills: optional(is.list(is.matching(/^(?!-)[^\p{Cc}]+$/u, "must be a skill's name, a hub id or a ./directory"))),
  taps: optional(is.list(is.matching(/^\w[\w.-]*\/[\w.-]+$/, "must be a GitHub repository, as owner/name"))),
  curator: optional(
    section({
      enabled: optional(is.flag),
      interval_hours: hours,
      min_idle_hours: hours,
      stale_after_days: hours,
      archive_after_days: hours,
      pins: optional(is.list(name)),
    }),
  ),
  secrets: optional(is.list(secretName)),
  programs: optional(is.list(name)),
};

const commandLine = someOf(word);

const cronJob = section({
  name: is.matching(/^[^\s\p{Cc}]([^\p{Cc}]{0,98}[^\s\p{Cc}])?$/u, "must be one short line"),
  schedule: v.pipe(
    is.text,
    v.rawCheck(({ dataset, addIssue }) => {
      const fault = dataset.typed && scheduleFault(dataset.value);
      if (fault) addIssue({ message: fault });
    }),
  ),
  prompt: optional(v.pipe(is.text, v.trim(), v.nonEmpty("must not be empty"))),
  skills: optional(is.list(is.skill)),
  needs: optional(is.list(key)),
  context_from: optional(is.list(is.nonEmptyText)),
  deliver: optional(
    is.matching(/^[a-z_-]+(:[^,\s]+)?(,[a-z_-]+(:[^,\s]+)?)*$/, "must be a target such as telegram or local"),
  ),
  pipeline: optional(is.label),
  mode: optional(is.oneOf(["plan", "draft"])),
  input: optional(is.nonEmptyText),
  input_from: optional(commandLine),
  command: optional(commandLine),
  detach: optional(is.flag),
});

const profile = section({
  ...shared,
  soul: optional(is.nonEmptyText),
  telegram: optional(
    section({
      token_env: secretName,
      allowed_users: someOf(userId),
      home_channel: optional(is.count(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)),
    }),
  ),
  api_server: optional(section({ port, key_env: secretName })),
  cron: optional(is.list(cronJob)),
});

const profileName = v.pipe(
  is.profile,
  v.check((text) => !RESERVED_PROFILES.includes(text), "is a name that Hermes reserves"),
);

export const manifestSchema = section({
  version: v.literal(MANIFEST_VERSION, `must be ${MANIFEST_VERSION}; a higher one needs a newer hermes-action`),
  language: optional(is.oneOf(LANGUAGES)),
  timezone: optional(is.timeZone),
  defaults: optional(section(shared), {}),
  // In Hermes' own shape, which grows with its versions.
  mcp_servers: optional(v.record(key, v.unknown(), "must be a map of servers"), {}),
  profiles: optional(v.record(profileName, profile, "must be a map of profiles"), {}),
  services: optional(
    section({
      gateway: optional(section({ layout: optional(is.oneOf(["per-profile", "shared"])) })),
      serve: optional(section({ port: optional(port, 8765), token_env: optional(secretName, "HERMES_ACTION_TOKEN") })),
      watch: optional(section({})),
      warm: optional(
        section({
          port: optional(port, 8642),
          key_env: optional(secretName, "HERMES_API_KEY"),
          toolsets: optional(is.list(is.toolset), []),
        }),
      ),
      tailscale: optional(section({ port: optional(port, 443) })),
    }),
    {},
  ),
  ...operationsEntries,
});

export type Manifest = v.InferOutput<typeof manifestSchema>;
export type Profile = v.InferOutput<typeof profile>;
export type Model = v.InferOutput<typeof model>;
export type CronEntry = v.InferOutput<typeof cronJob>;

/**
 * A profile, with what it leaves open taken from the defaults. Lists and models replace; other maps merge. It has no
 * cron job whose servers it lacks.
 */
export function effectiveProfile({ defaults, profiles }: Manifest, name: string): Profile {
  const stated = own(profiles, name);
  // The defaults are not for a profile that the manifest does not name, such as Hermes' root.
  if (!stated) return {};
  const servers = stated.mcp ?? defaults.mcp ?? [];
  const cron = stated.cron?.filter(({ needs = [] }) => needs.every((server) => servers.includes(server)));
  return {
    ...defaults,
    ...stated,
    ...(cron && { cron }),
    toolsets: { ...defaults.toolsets, ...stated.toolsets },
    approvals: { ...defaults.approvals, ...stated.approvals },
    terminal: { ...defaults.terminal, ...stated.terminal },
    curator: { ...defaults.curator, ...stated.curator },
  };
}
