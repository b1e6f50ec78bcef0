// What the schema cannot see: how the parts of the manifest fit each other and the config.
import { own, suggest } from "@hermes-action/base";
import { formatPath, type KeyPath } from "@hermes-action/config";
import { mayPass } from "@hermes-action/runtime";
import { banOnSetting } from "./banned.js";
import type { HostFiles } from "./load.js";
import { BRIDGE, type CronEntry, type Profile } from "./schema.js";
import { type Fault, isOpenTwin, readOnlyToolsets, secretsOfServer, serverFaults } from "./server-rules.js";

type Part = [path: KeyPath, settings: Profile];
type Use = [path: KeyPath, value: string | number];

const within = (path: KeyPath, faults: readonly Fault[]): Fault[] =>
  faults.map(([rest, text]) => [[...path, ...rest], text]);

function repeats(uses: readonly Use[], text: (first: string) => string): Fault[] {
  return uses.flatMap(([path, value]): Fault[] => {
    const [first = path] = uses.find(([, other]) => other === value) ?? [];
    return first === path ? [] : [[path, text(`"${formatPath(first)}"`)]];
  });
}

function jobFaults({ manifest, config }: HostFiles, { cron = [] }: Profile, job: CronEntry): Fault[] {
  const kinds = (["prompt", "pipeline", "command"] as const).filter((key) => job[key] !== undefined);
  if (kinds.length !== 1) return [[[], "needs exactly one of prompt, pipeline and command"]];
  const owners = {
    skills: "prompt",
    context_from: "prompt",
    mode: "pipeline",
    input: "pipeline",
    input_from: "pipeline",
    detach: "command",
  };
  const faults = Object.entries(owners).flatMap(([key, kind]): Fault[] =>
    key in job && kind !== kinds[0] ? [[[key], `goes only with ${kind}`]] : [],
  );
  if (job.input !== undefined && job.input_from) faults.push([["input"], "cannot go with input_from"]);
  const pipelines = Object.keys(config.pipelines ?? {});
  if (job.pipeline !== undefined && !pipelines.includes(job.pipeline))
    faults.push([
      ["pipeline"],
      `names no pipeline of config.yaml. ${pipelines.length > 0 ? suggest(job.pipeline, pipelines) : "It has none"}`,
    ]);
  const names = cron.map(({ name }) => name);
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
    faults.push([["context_from"], `names "${upstream}", which is no cron job of this profile. ${fix}`]);
  }
  return faults;
}

function partFaults(host: HostFiles, settings: Profile): Fault[] {
  const { manifest, unfinished } = host;
  const { mcp = [], cron = [], model, fallback = [] } = settings;
  const marked = unfinished.flatMap(([top, name]) => (top === "mcp_servers" ? String(name) : []));
  const servers = [BRIDGE, ...new Set([...Object.keys(manifest.mcp_servers), ...marked])];
  return [
    ...mcp.flatMap((name, index): Fault[] =>
      servers.includes(name) ? [] : [[["mcp", index], `is not among mcp_servers. ${suggest(name, servers)}`]],
    ),
    ...cron.flatMap((job, index) => within(["cron", index], jobFaults(host, settings, job))),
    ...repeats(
      cron.map(({ name }, index): Use => [["cron", index, "name"], name]),
      (first) => `repeats ${first}`,
    ),
    ...[model, ...fallback].flatMap((entry, index): Fault[] =>
      entry?.provider === "custom" && !entry.base_url
        ? [[index ? ["fallback", index - 1] : ["model"], "needs a base_url"]]
        : [],
    ),
  ];
}

/** Each model's fields, and each secret that would reach a profile. */
function choices([path, { model, fallback = [], secrets = [] }]: Part): Use[] {
  const models = [model, ...fallback].flatMap((entry, index) =>
    Object.entries(entry ?? {}).map(
      ([key, value]): Use => [[...path, ...(index ? ["fallback", index - 1] : ["model"]), key], value],
    ),
  );
  return [...models, ...secrets.map((name, index): Use => [[...path, "secrets", index], name])];
}

function choiceFaults({ manifest, config }: HostFiles, parts: readonly Part[]): Fault[] {
  const ours = [config.telegram?.token_env ?? [], manifest.services.serve?.token_env ?? []].flat();
  const inServers = Object.entries(manifest.mcp_servers).flatMap(([name, server]) =>
    secretsOfServer(server).map((secret): Use => [["mcp_servers", name], secret]),
  );
  const apiKeys = [
    [["services", "warm"], manifest.services.warm] as const,
    ...parts.map(([path, { api_server }]) => [[...path, "api_server"], api_server] as const),
  ];
  const inApis = apiKeys.flatMap(([path, api]): Use[] => (api ? [[[...path, "key_env"], api.key_env]] : []));
  return [...parts.flatMap(choices), ...inServers, ...inApis].flatMap(([path, value]): Fault[] => {
    const entry = banOnSetting(String(value), config.policy.banned_providers);
    if (entry) return [[path, `is banned by the entry "${entry}" in policy.banned_providers. Choose another model`]];
    return mayPass(String(value), ours)
      ? []
      : [[path, `would give Hermes ${value}, with which it could get past consent`]];
  });
}

function clashes({ manifest: { services, profiles }, config }: HostFiles, parts: readonly Part[]): Fault[] {
  const stated = (uses: [KeyPath, string | number | undefined][]): Use[] =>
    uses.filter((use): use is Use => use[1] !== undefined);
  const tokens = stated([
    [["telegram", "token_env (in config.yaml)"], config.telegram?.token_env],
    ...parts.map(([path, { telegram }]): [KeyPath, string | undefined] => [
      [...path, "telegram", "token_env"],
      telegram?.token_env,
    ]),
  ]);
  const ports = stated([
    [["services", "serve", "port"], services.serve?.port],
    [["services", "warm", "port"], services.warm?.port],
    ...parts.map(([path, { api_server }]): [KeyPath, number | undefined] => [
      [...path, "api_server", "port"],
      api_server?.port,
    ]),
  ]);
  const twice: Fault[] =
    services.warm && own(profiles, "default")?.api_server
      ? [[["services", "warm"], "cannot go with profiles.default.api_server"]]
      : [];
  return [
    ...repeats(
      tokens,
      (first) =>
        `names the same bot token as ${first}. Telegram allows one poller for each, so give it a bot of its own`,
    ),
    ...repeats(ports, (first) => `is also the port of ${first}`),
    ...twice,
  ];
}

function viewFaults({ manifest, config }: HostFiles): Fault[] {
  const servers = Object.entries(manifest.mcp_servers);
  const readOnly = readOnlyToolsets(config);
  const acting = servers.flatMap(([name, server]) => (readOnly.includes(name) ? [] : [server]));
  return servers.flatMap(([name, server]): Fault[] =>
    readOnly.includes(name) && isOpenTwin(server, acting)
      ? [
          [
            ["mcp_servers", name],
            "counts as read-only, but has all tools of a server that acts. List those that only read under tools.include",
          ],
        ]
      : [],
  );
}

/** Sentences with file and line. */
export function ruleProblems(host: HostFiles): string[] {
  const { defaults, profiles, mcp_servers: servers, services } = host.manifest;
  const parts: Part[] = [
    [["defaults"], defaults],
    ...Object.entries(profiles).map(([name, profile]): Part => [["profiles", name], profile]),
  ];
  const faults: Fault[] = [
    ...Object.entries(servers).flatMap(([name, server]) =>
      within(
        ["mcp_servers", name],
        name === BRIDGE ? [[[], "is the name of our own server. Choose another"]] : serverFaults(server),
      ),
    ),
    ...parts.flatMap(([path, settings]) => within(path, partFaults(host, settings))),
    ...viewFaults(host),
    ...choiceFaults(host, parts),
    ...clashes(host, parts),
  ];
  if (services.tailscale && !services.serve && !host.unfinished.some(([top]) => top === "services"))
    faults.push([["services", "tailscale"], "needs services.serve, which is what it shows the tailnet"]);
  return faults.map(([path, text]) => `${host.place(path)}: "${formatPath(path)}" ${text.replace(/[^.?]$/, "$&.")}`);
}
