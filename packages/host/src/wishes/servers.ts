import { own } from "@hermes-action/base";
import { profileHome, readHermesConfig, valueAt } from "@hermes-action/runtime/home";
import { BRIDGE } from "../manifest/schema.js";
import { readOnlyToolsets, secretsOfServer } from "../manifest/server-rules.js";
import { bridgeEntry } from "./ourselves.js";
import { findSecret, wishSecret } from "./secrets.js";
import type { Wishes } from "./wishes.js";

export const VAULT = "OBSIDIAN_VAULT_PATH";

/** An incomplete server is left as it is on the machine, with the secrets that it has there. */
function skip(wishes: Wishes, profile: string, name: string): void {
  wishes.notices.add(`The MCP server ${name} is skipped until it is complete.`);
  wishes.hold({ kind: "setting", profile, name: `mcp_servers.${name}` });
  const applied = valueAt(readHermesConfig(profileHome(wishes.machine.root, profile)).value, ["mcp_servers", name]);
  for (const secret of secretsOfServer(applied)) wishes.hold({ kind: "variable", profile, name: secret });
}

function isUngated({ host: { config } }: Wishes, name: string, server: unknown): boolean {
  const { gates = [] } = config;
  const onlyReads = valueAt(server, ["tools", "include"]) !== undefined || readOnlyToolsets(config).includes(name);
  return gates.length > 0 && !onlyReads && !gates.some((gate) => gate.server === name);
}

export function wishServers(wishes: Wishes, profile: string, names: readonly string[]): void {
  const { manifest, config } = wishes.host;
  for (const name of names) {
    const server = name === BRIDGE ? bridgeEntry(wishes) : own(manifest.mcp_servers, name);
    const secrets = secretsOfServer(server).filter((secret) => !(secret === VAULT && config.vault));
    const found = secrets.filter((secret) => findSecret(wishes, profile, secret));
    if (server === undefined || found.length < secrets.length) skip(wishes, profile, name);
    else {
      wishes.setting(profile, `mcp_servers.${name}`, server);
      if (name !== BRIDGE && isUngated(wishes, name, server))
        wishes.notices.add(
          `No gate in config.yaml names the MCP server ${name}, so its tools run without an approval.`,
        );
      for (const secret of secrets) wishSecret(wishes, profile, secret);
    }
  }
}
