// Which MCP servers and other services, and what each needs.
import { existsSync, mkdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { invalidRequest, own, parseJsonObject, readTextFile, suggest } from "@hermes-action/base";
import { formatPath } from "@hermes-action/config";
import { saveFile, valueAt } from "@hermes-action/runtime/home";
import { tailnetStatus } from "../machine/tailscale.js";
import type { Model } from "../manifest/schema.js";
import { secretsOfServer, serverFaults } from "../manifest/server-rules.js";
import type { ServerToAdd } from "../servers/add.js";
import { type CatalogueServer, SERVER_CATALOGUE } from "../servers/catalogue.js";
import { loginFiles } from "../servers/logins.js";
import type { Answers } from "./answers.js";
import type { Choices } from "./compose.js";
import type { Interview, Option } from "./interview.js";
import { askForKey } from "./models.js";
import { checkServiceKey } from "./service-keys.js";

const WEB_KEY = "FIRECRAWL_API_KEY";
const GOOGLE_CLIENT = "credentials.json";
const MAX_CLIENT_BYTES = 64 * 1024;

export function assertAmong(names: readonly string[], known: readonly string[], what: string): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw invalidRequest(`There is no ${what} "${unknown}".`, suggest(unknown, known));
}

/** The entries that the answers bring are checked before they are kept, since one could hold a secret. */
export function assertServers({ mcp_servers: servers = {} }: Answers): void {
  for (const [name, entry] of Object.entries(servers))
    for (const [path, text] of serverFaults(entry))
      throw invalidRequest(`"${formatPath(["mcp_servers", name, ...path])}" ${text}.`, "Correct the answers.");
}

/** Google's servers share one OAuth client, which the owner downloads as a file. */
async function askForGoogleClient(interview: Interview, servers: readonly CatalogueServer[]): Promise<void> {
  const targetOf = ({ entry }: CatalogueServer): string | undefined =>
    loginFiles(interview.machine, "", entry).find((path) => basename(path) === GOOGLE_CLIENT);
  const [target] = servers.flatMap((server) => targetOf(server) ?? []);
  if (target === undefined || existsSync(target)) return;
  const steps = servers.filter(targetOf).map(({ login }) => login[0]?.text);
  interview.dialogue.say(
    [...steps, "Create an OAuth client of the type Desktop app there, and download its JSON."].join("\n"),
  );
  await interview.answer("google_client", { kind: "text", message: "Where is that JSON file?" }, (typed) => {
    const path = interview.pathOf(typed);
    const file = readTextFile(path, MAX_CLIENT_BYTES);
    // Whoever pastes the JSON itself must not see it again in a message.
    if (!file.ok) throw invalidRequest(`That file cannot be read: ${file.reason}.`, "Give its path on this machine.");
    const client = parseJsonObject(file.text);
    if (!["client_id", "client_secret"].every((key) => valueAt(client, ["installed", key])))
      throw invalidRequest(
        `${path} is no OAuth client of the type Desktop app.`,
        "Download that from Google's console.",
      );
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    saveFile(target, JSON.stringify(client), 0o600);
    return path;
  });
}

function optionsFor({ answers }: Interview, fallback: readonly Model[]): Option[] {
  const listed = SERVER_CATALOGUE.map(({ name, about }) => [name, about.split(". ")[0]]);
  const extras = [
    ["web", "Search and read the web, with a key of Firecrawl"],
    ["fallback", `${fallback.map(({ name }) => name).join(", then ")} when the model is down; metered`],
    ["tailscale", "Use this host from your other machines"],
  ];
  const names = [...Object.keys(answers.mcp_servers ?? {}).map((name) => [name]), ...listed, ...extras];
  return [...new Map(names.map(([value = "", hint]) => [value, { value, label: value, hint }])).values()];
}

export async function askForServices(
  interview: Interview,
  profiles: readonly string[],
  fallback: readonly Model[],
): Promise<Pick<Choices, "servers" | "secrets" | "fallback" | "isRemote">> {
  const { answers, machine } = interview;
  const stated = answers.mcp_servers ?? {};
  const options = optionsFor(interview, fallback);
  const question = { message: "Which services?", options, initial: answers.services ?? Object.keys(stated) };
  const chosen = await interview.answer("services", { kind: "many", ...question }, async (names) => {
    assertAmong(
      names,
      options.map(({ value }) => value),
      "service",
    );
    const status = names.includes("tailscale") ? await tailnetStatus(machine) : undefined;
    if (status && "fault" in status) throw invalidRequest(status.fault, "Or leave tailscale out.");
    return [...new Set(names)];
  });

  const servers = chosen.flatMap((name): ServerToAdd[] => {
    const [entry, listed] = [own(stated, name), SERVER_CATALOGUE.find((server) => server.name === name)];
    const users = profiles.filter((profile) => listed && (listed.profiles?.includes(profile) ?? true));
    const wanted = { name, profiles: users.length > 0 ? users : profiles.slice(0, 1), replace: true };
    return (entry ?? listed) ? [{ ...wanted, entry: entry as ServerToAdd["entry"] }] : [];
  });
  const catalogued = SERVER_CATALOGUE.filter(({ name }) => chosen.includes(name) && !own(stated, name));
  await askForGoogleClient(interview, catalogued);
  const askForServiceKey = (name: string, message: string): Promise<unknown> =>
    interview.secret({
      name,
      message,
      check: (key, isNew) => (isNew ? checkServiceKey(name, key, interview.dialogue) : undefined),
    });
  for (const { name: server, secrets, login } of catalogued) {
    const steps = secrets.some(({ name }) => !interview.stored(name)) ? login.map(({ text }) => text) : [];
    if (steps.length > 0) interview.dialogue.say(steps.join("\n"));
    for (const { name, about } of secrets) await askForServiceKey(name, `For ${server}: ${about}`);
  }
  for (const { name: server, entry } of servers)
    for (const name of secretsOfServer(entry)) await interview.secret({ name, message: `For ${server}: ${name}` });
  const secrets = chosen.includes("web") ? [WEB_KEY] : [];
  for (const name of secrets) await askForServiceKey(name, "An API key from firecrawl.dev");
  const backups = chosen.includes("fallback") ? [...fallback] : [];
  for (const model of backups) await askForKey(interview, model);
  return { servers, secrets, fallback: backups, isRemote: chosen.includes("tailscale") };
}
