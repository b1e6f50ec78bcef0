import { own } from "@hermes-action/base";
import { valueAt } from "@hermes-action/runtime/home";
import { BRIDGE, VAULT_SERVER } from "../manifest/schema.js";
import { readOnlyToolsets, secretsOfServer } from "../manifest/server-rules.js";
import { bridgeEntry, vaultEntry } from "./bridge-wiring.js";
import { declareSecret, findSecret } from "./secrets.js";
import type { DesiredState } from "./state.js";

export const VAULT = "OBSIDIAN_VAULT_PATH";
const BROWSER_LOGINS = "browser.json";

/** An incomplete server is left as it is on the machine, with the secrets that it has there. */
function skip(desired: DesiredState, profile: string, name: string): void {
  desired.notices.add(`The MCP server ${name} is skipped until it is complete.`);
  desired.leaveAlone({ kind: "setting", profile, name: `mcp_servers.${name}` });
  const applied = desired.machine.configValue(profile, ["mcp_servers", name]);
  for (const secret of secretsOfServer(applied)) desired.leaveAlone({ kind: "variable", profile, name: secret });
}

/** A manifest may have a server of its own by that name, even an unfinished one. */
const isOurVault = ({ host }: DesiredState, name: string): boolean =>
  name === VAULT_SERVER && host.written(["mcp_servers", name]) === undefined;

function declareBrowserLogins(desired: DesiredState, profile: string, server: unknown): void {
  const args = valueAt(server, ["args"]);
  if (Array.isArray(args) && args.includes(`\${HERMES_HOME}/${BROWSER_LOGINS}`))
    desired.add({ kind: "browser-logins", profile, name: BROWSER_LOGINS }, true, { unowned: true });
}

/** `host add` writes both keys. With only the first, which earlier releases knew, the whole server counts as reading. */
function noteIfAllReads({ host: { config }, notices }: DesiredState, name: string, server: unknown): void {
  const isLimited = name === BRIDGE || own(config.servers ?? {}, name) || valueAt(server, ["tools", "include"]);
  if (isLimited || !readOnlyToolsets(config).includes(name)) return;
  notices.add(
    `${name} is in read_only_toolsets and not under servers, so its tools need no yes unless they are known to act. To choose those that read: hermes-action host add ${name}`,
  );
}

export function declareServers(desired: DesiredState, profile: string, names: readonly string[]): void {
  const { manifest, config } = desired.host;
  for (const name of names) {
    if (isOurVault(desired, name)) {
      if (config.vault) desired.setting(profile, `mcp_servers.${name}`, vaultEntry(desired));
      continue;
    }
    const server = name === BRIDGE ? bridgeEntry(desired, profile) : own(manifest.mcp_servers, name);
    const secrets = secretsOfServer(server).filter((secret) => !(secret === VAULT && config.vault));
    const found = secrets.filter((secret) => findSecret(desired, profile, secret));
    if (server === undefined || found.length < secrets.length) skip(desired, profile, name);
    else {
      desired.setting(profile, `mcp_servers.${name}`, server);
      for (const secret of secrets) declareSecret(desired, profile, secret);
      declareBrowserLogins(desired, profile, server);
      noteIfAllReads(desired, name, server);
    }
  }
}
