// What the schema cannot see: how the parts of the manifest fit each other and the config.
import { own, suggest } from "@hermes-action/base";
import { formatPath, type KeyPath } from "@hermes-action/config";
import { CATALOGUE } from "@hermes-action/policy/tools";
import { mayPass } from "@hermes-action/runtime";
import { banOnSetting } from "./banned.js";
import { improvementFaults } from "./improvement-rules.js";
import type { HostFiles } from "./load.js";
import { BRIDGE, type CronEntry, type Manifest, type Model, type Profile, VAULT_SERVER } from "./schema.js";
import { type Fault, isOpenTwin, readOnlyToolsets, secretsOfServer, serverFaults } from "./server-rules.js";

export const ONE_POLLER = "Telegram allows one poller for each, so give it a bot of its own.";

type Part = [path: KeyPath, settings: Profile];
/** A value of the manifest, if it is stated. */
type Use = [path: KeyPath, value: string | number | undefined];

function* within(path: KeyPath, faults: Iterable<Fault>): Generator<Fault> {
  for (const [rest, text] of faults) yield [[...path, ...rest], text];
}

function* repeats(uses: readonly Use[], text: (first: string) => string): Generator<Fault> {
  for (const [path, value] of uses) {
    const [first = path] = uses.find(([, other]) => other === value) ?? [];
    if (value !== undefined && first !== path) yield [path, text(`"${formatPath(first)}"`)];
  }
}

function* modelsIn({ model, fallback = [] }: Profile): Generator<[KeyPath, Model]> {
  if (model) yield [["model"], model];
  for (const [index, entry] of fallback.entries()) yield [["fallback", index], entry];
}

function* jobFaults({ manifest, config }: HostFiles, names: string[], job: CronEntry): Generator<Fault> {
  const kinds = (["prompt", "pipeline", "command"] as const).filter((key) => job[key] !== undefined);
  if (kinds.length !== 1) return yield [[], "needs exactly one of prompt, pipeline and command"];
  const owners = {
    skills: "prompt",
    context_from: "prompt",
    mode: "pipeline",
    input: "pipeline",
    input_from: "pipeline",
    detach: "command",
  };
  for (const [key, kind] of Object.entries(owners))
    if (key in job && kind !== kinds[0]) yield [[key], `goes only with ${kind}`];
  if (job.input !== undefined && job.input_from) yield [["input"], "cannot go with input_from"];
  const pipelines = Object.keys(config.pipelines ?? {});
  if (job.pipeline !== undefined && !pipelines.includes(job.pipeline)) {
    const fix = pipelines.length > 0 ? suggest(job.pipeline, pipelines) : "It has none";
    yield [["pipeline"], `names no pipeline of config.yaml. ${fix}`];
  }
  for (const upstream of job.context_from?.filter((name) => !names.includes(name)) ?? []) {
    const [elsewhere] =
      Object.entries(manifest.profiles).find(([profile, other]) =>
        other.cron?.some(({ name }) =>
          [name, `${profile}/${name}`, `${profile}:${name}`, `${profile}.${name}`].includes(upstream),
        ),
      ) ?? [];
    const fix = elsewhere
      ? `It belongs to the profile ${elsewhere}, and Hermes chains jobs only within one. Use a pipeline`
      : suggest(upstream, names);
    yield [["context_from"], `names "${upstream}", which is no cron job of this profile. ${fix}`];
  }
}

/** Our vault's server and the manifest's, also those that are still marked TODO. */
export function namedServers({ manifest, unfinished }: HostFiles): string[] {
  const marked = unfinished.flatMap(([top, name]) => (top === "mcp_servers" ? String(name) : []));
  return [...new Set([VAULT_SERVER, ...Object.keys(manifest.mcp_servers), ...marked])];
}

function* partFaults(host: HostFiles, settings: Profile): Generator<Fault> {
  const { mcp = [], cron = [] } = settings;
  const servers = [BRIDGE, ...namedServers(host)];
  for (const [index, name] of mcp.entries())
    if (!servers.includes(name)) yield [["mcp", index], `is not among mcp_servers. ${suggest(name, servers)}`];
  const known = [...servers, ...CATALOGUE.flatMap(({ names }) => names)];
  for (const [index, { needs = [] }] of cron.entries())
    for (const name of needs.filter((one) => !known.includes(one)))
      yield [["cron", index, "needs"], `names "${name}", which is no known server. ${suggest(name, known)}`];
  const names = cron.map(({ name }) => name);
  for (const [index, job] of cron.entries()) yield* within(["cron", index], jobFaults(host, names, job));
  const uses = names.map((name, index): Use => [["cron", index, "name"], name]);
  yield* repeats(uses, (first) => `repeats ${first}`);
  for (const [path, { provider, base_url }] of modelsIn(settings))
    if (provider === "custom" && !base_url) yield [path, "needs a base_url"];
}

/** Each model's fields, and each secret that would reach a profile. */
function* choices({ mcp_servers: servers, services }: Manifest, parts: readonly Part[]): Generator<Use> {
  for (const [path, settings] of parts) {
    for (const [place, model] of modelsIn(settings))
      for (const [key, value] of Object.entries(model)) yield [[...path, ...place, key], value];
    for (const [index, name] of (settings.secrets ?? []).entries()) yield [[...path, "secrets", index], name];
  }
  for (const [name, server] of Object.entries(servers))
    for (const secret of secretsOfServer(server)) yield [["mcp_servers", name], secret];
  if (services.warm) yield [["services", "warm", "key_env"], services.warm.key_env];
  for (const [path, { api_server: api }] of parts) if (api) yield [[...path, "api_server", "key_env"], api.key_env];
}

function* choiceFaults({ manifest, config }: HostFiles, parts: readonly Part[]): Generator<Fault> {
  const ours = [config.telegram?.token_env ?? [], manifest.services.serve?.token_env ?? []].flat();
  for (const [path, value] of choices(manifest, parts)) {
    const entry = banOnSetting(String(value), config.policy.banned_providers);
    if (entry) yield [path, `is banned by the entry "${entry}" in policy.banned_providers. Choose another model`];
    else if (!mayPass(String(value), ours))
      yield [path, `would give Hermes ${value}, with which it could get past consent`];
  }
}

function* clashes({ manifest: { services, profiles }, config }: HostFiles, parts: readonly Part[]): Generator<Fault> {
  const tokens: Use[] = [
    [["telegram", "token_env (in config.yaml)"], config.telegram?.token_env],
    ...parts.map(([path, { telegram }]): Use => [[...path, "telegram", "token_env"], telegram?.token_env]),
  ];
  const ports: Use[] = [
    [["services", "serve", "port"], services.serve?.port],
    [["services", "warm", "port"], services.warm?.port],
    ...parts.map(([path, { api_server }]): Use => [[...path, "api_server", "port"], api_server?.port]),
  ];
  yield* repeats(tokens, (first) => `names the same bot token as ${first}. ${ONE_POLLER}`);
  yield* repeats(ports, (first) => `is also the port of ${first}`);
  if (services.warm && own(profiles, "default")?.api_server)
    yield [["services", "warm"], "cannot go with profiles.default.api_server"];
}

function* viewFaults({ manifest, config }: HostFiles): Generator<Fault> {
  const servers = Object.entries(manifest.mcp_servers);
  // Of a server that is listed under `servers`, plans get only the tools that read.
  const readOnly = readOnlyToolsets(config).filter((name) => !own(config.servers ?? {}, name));
  const acting = servers.flatMap(([name, server]) => (readOnly.includes(name) ? [] : [server]));
  for (const [name, server] of servers)
    if (readOnly.includes(name) && isOpenTwin(server, acting))
      yield [
        ["mcp_servers", name],
        "counts as read-only, but has all tools of a server that acts. List those that only read under tools.include",
      ];
}

function* faultsOf(host: HostFiles): Generator<Fault> {
  const { defaults, profiles, mcp_servers: servers, services } = host.manifest;
  const parts: Part[] = [
    [["defaults"], defaults],
    ...Object.entries(profiles).map(([name, profile]): Part => [["profiles", name], profile]),
  ];
  for (const [name, server] of Object.entries(servers)) {
    if (name === BRIDGE) yield [["mcp_servers", name], "is the name of our own server. Choose another"];
    else yield* within(["mcp_servers", name], serverFaults(server));
  }
  for (const [path, settings] of parts) yield* within(path, partFaults(host, settings));
  yield* viewFaults(host);
  yield* choiceFaults(host, parts);
  yield* clashes(host, parts);
  yield* improvementFaults(host);
  const [preset, presets] = [host.manifest.inbox?.preset, Object.keys(host.config.presets)];
  if (preset !== undefined && !presets.includes(preset))
    yield [["inbox", "preset"], `names no preset of config.yaml. ${suggest(preset, presets)}`];
  if (services.tailscale && !services.serve && !host.unfinished.some(([top]) => top === "services"))
    yield [["services", "tailscale"], "needs services.serve, which is what it shows the tailnet"];
}

/** Sentences with file and line. */
export function ruleProblems(host: HostFiles): string[] {
  return [...faultsOf(host)].map(
    ([path, text]) => `${host.place(path)}: "${formatPath(path)}" ${text.replace(/[^.?]$/, "$&.")}`,
  );
}
