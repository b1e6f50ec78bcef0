import { BridgeError, type Endpoint, isRecord, withTimeout } from "@hermes-action/base";
import { Client, causeOf, type Reply } from "../api-client/client.js";
import { stringOf } from "../output/json.js";
import { refusalOf } from "./submit.js";

const TIMEOUT_MS = 20_000;
const NEEDED = ["run_submission", "run_status", "run_events_sse", "run_stop"];

/** What a server tells about itself. */
export interface ServerFacts {
  /** The name that it goes by, which is its profile's unless the operator chose another. */
  profile?: string;
  needsKey: boolean;
  /** The features that a run needs and that it says it lacks. */
  lacks: string[];
  /** Its enabled toolsets, without MCP servers. Hermes 0.14 does not list them. */
  toolsets?: { name: string; tools: string[] }[];
}

function enabledToolsets({ status, body }: Reply): ServerFacts["toolsets"] {
  if (status !== 200 || !Array.isArray(body.data)) return undefined;
  return body.data
    .filter(isRecord)
    .filter(({ enabled }) => enabled !== false)
    .map(({ name, tools }) => ({ name: stringOf(name), tools: Array.isArray(tools) ? tools.map(stringOf) : [] }));
}

/** Starts no run. Throws if the server does not answer as Hermes would to this key. */
export async function inspectServer(endpoint: Endpoint, key: string): Promise<ServerFacts> {
  const client = new Client(endpoint.url, key);
  const get = (path: string): Promise<Reply> =>
    withTimeout(TIMEOUT_MS, (late) => client.call(path, late)).catch((error: unknown) => {
      const message = `${endpoint.url} takes connections, but gives no answer (${causeOf(error)}).`;
      throw new BridgeError("hermes_unavailable", message, "Check the address, and the log of Hermes' gateway.");
    });
  const capabilities = await get("/v1/capabilities");
  const { model, auth, features } = capabilities.body;
  if (capabilities.status !== 200 || !isRecord(features)) throw refusalOf(capabilities, endpoint);
  return {
    profile: model === "hermes-agent" ? "default" : stringOf(model) || undefined,
    needsKey: !isRecord(auth) || auth.required !== false,
    lacks: NEEDED.filter((name) => features[name] === false),
    toolsets: enabledToolsets(await get("/v1/toolsets")),
  };
}
