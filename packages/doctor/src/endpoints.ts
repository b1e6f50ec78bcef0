import { type Check, type Endpoint, fail, isTailnetHost, toBridgeError, warn, worstStatus } from "@hermes-action/base";
import { type Config, secretsPath } from "@hermes-action/config";
import {
  BAD_ADDRESS,
  type ConfigContext,
  endpointKey,
  howToAddKey,
  localHomeOf,
  missingInsideMarker,
} from "@hermes-action/engine";
import { isToolGranted, isToolsetOf } from "@hermes-action/policy";
import { baseUrl, isLoopback } from "@hermes-action/runtime";
import type { ServerFacts } from "@hermes-action/runtime/hermes-api";
import { apiServerTools } from "@hermes-action/runtime/home";

type Entry = Config["runtime"]["endpoints"][number];
type Finding = [status: Check["status"], text: string];

const NO_TOOLS = "Set platform_toolsets.api_server: [no_mcp] in that profile's config.yaml.";
const DECLINE = "Hermes adds bfl to any list, unless known_builtin_toolsets.api_server is [bfl].";

function judgeTools({ toolsets }: ServerFacts, home: string | undefined, allowed: readonly string[]): Finding {
  const configured = apiServerTools(home);
  const isAllowed = ({ name, tools }: { name: string; tools: string[] }): boolean =>
    allowed.includes(name) || (tools.length > 0 && tools.every((tool) => isToolGranted(tool, allowed)));
  const builtIn = toolsets ?? configured?.listed?.map((name) => ({ name, tools: [] }));
  if (!builtIn && configured) return ["fail", `It is marked read_only, but has Hermes' default tools. ${NO_TOOLS}`];
  if (!builtIn) return ["warn", `This Hermes does not list its toolsets, so read_only is taken on trust. ${NO_TOOLS}`];

  const all = [...builtIn, ...(configured?.servers ?? []).map((name) => ({ name, tools: [] }))].filter(
    ({ name }) => name !== "no_mcp",
  );
  const names = (list: typeof all): string => [...new Set(list.map(({ name }) => name))].join(", ");
  const acting = all.filter((toolset) => !isAllowed(toolset));
  const fix = acting.some(({ name }) => name === "bfl") ? `${NO_TOOLS} ${DECLINE}` : NO_TOOLS;
  if (acting.length > 0)
    return ["fail", `It is marked read_only, but has ${names(acting)}, beyond policy.read_only_toolsets. ${fix}`];
  const unseen = configured ? "" : " It does not list MCP servers; no_mcp in its toolsets keeps them out.";
  return ["pass", `It has ${all.length > 0 ? `only ${names(all)}` : "no toolsets"}.${unseen}`];
}

/** On an API server, nothing keeps back the acting tools of a server that is listed under `servers`. */
function whollyReading({ policy, servers = {} }: Config): string[] {
  return policy.read_only_toolsets.filter((name) => !Object.keys(servers).some((server) => isToolsetOf(server, name)));
}

async function examine({ config, env }: ConfigContext, entry: Entry, endpoint: Endpoint): Promise<Finding[]> {
  const { url } = endpoint;
  const { profile = "default" } = entry;
  const key = endpointKey(endpoint, env);
  if (!key) return [["warn", `There is no key, so runs take the command line. ${howToAddKey(endpoint)}`]];
  const { HermesApi, inspectServer } = await import("@hermes-action/runtime/hermes-api");
  const unreachable = await new HermesApi(endpoint, key).unreachable();
  if (unreachable) return [["warn", `${unreachable.message} Runs take the command line. ${unreachable.hint}`]];

  const facts = await inspectServer(endpoint, key);
  const { protocol, hostname } = new URL(url);
  const isExposed = protocol === "http:" && !isLoopback(url) && !isTailnetHost(hostname);
  const unmarked = !entry.read_only && missingInsideMarker(url, profile, env);
  const findings: (Finding | false | undefined | "")[] = [
    ["pass", `It answers, and takes ${entry.read_only ? "read-only runs" : "executes"} of the profile ${profile}.`],
    facts.lacks.length > 0 && ["fail", `It lacks ${facts.lacks.join(", ")}. Upgrade Hermes.`],
    entry.read_only && judgeTools(facts, localHomeOf(url, profile, env), whollyReading(config)),
    facts.profile !== undefined &&
      facts.profile !== profile && [
        "warn",
        `It calls itself "${facts.profile}". Unless API_SERVER_MODEL_NAME says so, it serves another profile: correct the endpoint's.`,
      ],
    !facts.needsKey && ["warn", "It asks for no key, so anyone who reaches it can use Hermes. Set API_SERVER_KEY."],
    isExposed && ["warn", "The key and every request travel unencrypted. Use https, or a tailnet address."],
    !endpointKey(endpoint) && ["warn", `Queued and approved jobs cannot use it. ${howToAddKey(endpoint)}`],
    unmarked && ["warn", unmarked],
  ];
  return findings.filter((finding) => Array.isArray(finding));
}

async function diagnoseEndpoint(context: ConfigContext, entry: Entry, index: number): Promise<Check> {
  const url = baseUrl(entry.url);
  if (!url) return fail(`endpoint:${index + 1}`, `Its url ${BAD_ADDRESS}.`);
  const id = `endpoint:${url.replace(/^https?:\/\//, "")}`;
  try {
    const endpoint = { url, keyEnv: entry.key_env, secretsPath: secretsPath(context.config, context.env) };
    const findings = await examine(context, entry, endpoint);
    const status = worstStatus(findings.map(([found]) => found));
    return { id, status, detail: findings.map(([, text]) => text).join(" ") };
  } catch (error) {
    const { message, hint } = toBridgeError(error);
    return fail(id, `${message} ${hint}`);
  }
}

/** One check for each endpoint. No run is started. */
export async function diagnoseEndpoints(context: ConfigContext): Promise<Check[]> {
  const { adapter, endpoints } = context.config.runtime;
  if (adapter !== "hermes-api")
    return endpoints.length > 0 ? [warn("endpoints", "They are not used. Set runtime.adapter: hermes-api.")] : [];
  if (endpoints.length === 0) return [warn("endpoints", "Every run takes the command line. List runtime.endpoints.")];
  return Promise.all(endpoints.map((entry, index) => diagnoseEndpoint(context, entry, index)));
}
