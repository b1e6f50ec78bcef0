import { sha256 } from "@hermes-action/base";
import { DEFAULT_PROFILE, sharesGateway } from "@hermes-action/runtime/home";
import { gatewayAddress } from "../change/restarts.js";
import { serviceManager } from "../services/choose.js";
import { tailnetStatus } from "../services/tailscale.js";
import { RUNNING, type ServiceState, serviceLog } from "../slots/services.js";
import type { Address } from "../slots/slot.js";
import { ownCommand, pinnedEnvironment, wishMarker } from "./ourselves.js";
import { hasApiKey, wishApiServer } from "./profile.js";
import type { Wishes } from "./wishes.js";

const FIRST_THAT_CAN_SHARE = 17;
const FIRST_THAT_SHARES = 22;
const MIN_TOKEN_BYTES = 32;

const isUnfinished = ({ host }: Wishes, name: string): boolean =>
  host.unfinished.some(([top, key]) => top === "services" && (key === name || key === undefined));

/** Leaves what an earlier apply made of a service as it is. */
function skip(wishes: Wishes, name: string, isPart: (address: Address) => boolean): void {
  wishes.notices.add(`The service ${name} is skipped until it is complete.`);
  for (const { address } of Object.values(wishes.ledger.claims)) if (isPart(address)) wishes.hold(address);
}

export function isShared({ host, machine }: Wishes): boolean {
  const layout = host.manifest.services.gateway?.layout;
  if (layout) return layout === "shared";
  return (
    machine.release >= FIRST_THAT_CAN_SHARE && (sharesGateway(machine.root) ?? machine.release >= FIRST_THAT_SHARES)
  );
}

/** An API server without tools in Hermes' root profile, which needs no login besides the one that it has. */
export function wishWarm(wishes: Wishes): boolean {
  const { warm } = wishes.host.manifest.services;
  if (!warm && !isUnfinished(wishes, "warm")) return false;
  if (!warm || !hasApiKey(wishes, DEFAULT_PROFILE, warm.key_env)) {
    skip(
      wishes,
      "warm",
      ({ profile, kind, name }) => profile === DEFAULT_PROFILE && (kind === "gateway" || /api_server/i.test(name)),
    );
    return false;
  }
  wishes.setting(DEFAULT_PROFILE, "platform_toolsets.api_server", [...new Set([...warm.toolsets, "no_mcp"])]);
  wishMarker(wishes, DEFAULT_PROFILE);
  wishApiServer(wishes, DEFAULT_PROFILE, warm);
  return true;
}

function checkShared(wishes: Wishes): void {
  const { host, machine } = wishes;
  const key = ["services", "gateway"];
  if (machine.release < FIRST_THAT_CAN_SHARE)
    wishes.refuse(key, "This Hermes cannot share a gateway. Use the layout per-profile.");
  else if (machine.release < FIRST_THAT_SHARES)
    wishes.notices.add(
      "A shared gateway of this Hermes may run only the root profile's cron jobs, and judges every call as that profile's. Prefer services.gateway: {layout: per-profile}.",
    );
  for (const [name, { api_server: api }] of Object.entries(host.manifest.profiles)) {
    if (api && name !== DEFAULT_PROFILE)
      wishes.refuse(
        ["profiles", name, "api_server"],
        "With a shared gateway, only the profile default can have an API server.",
      );
  }
}

export function wishGateways(wishes: Wishes, profiles: readonly string[]): void {
  const { gateway } = wishes.host.manifest.services;
  if (isUnfinished(wishes, "gateway"))
    skip(wishes, "gateway", ({ kind, name }) => kind === "gateway" || name.startsWith("gateway."));
  if (!gateway) return;
  const shared = isShared(wishes);
  if (shared) checkShared(wishes);
  if (gateway.layout && wishes.machine.release >= FIRST_THAT_CAN_SHARE)
    wishes.setting(DEFAULT_PROFILE, "gateway.multiplex_profiles", shared);
  for (const profile of profiles) {
    const owner = shared ? DEFAULT_PROFILE : profile;
    wishes.gateways.set(owner, [...new Set([owner, ...(wishes.gateways.get(owner) ?? []), profile])]);
    wishes.add(gatewayAddress(owner), RUNNING);
  }
}

function wishService(wishes: Wishes, name: string, args: readonly string[], secret?: string): void {
  const { machine, self } = wishes;
  const manager = serviceManager(machine);
  const unit = manager.render({
    id: manager.ownId(name),
    // With the version, so that the first apply after an upgrade restarts it on the new files.
    description: `hermes-action ${self.version} ${name}`,
    command: ownCommand(wishes, [name, ...args]),
    env: pinnedEnvironment(wishes),
    directory: machine.home,
    log: serviceLog(machine, name),
  });
  wishes.add({ kind: "service", profile: "", name }, { unit, state: RUNNING } satisfies ServiceState, {
    memo: secret && sha256(secret),
  });
}

function canServe(wishes: Wishes, tokenName: string): boolean {
  const token = wishes.stored[tokenName]?.trim();
  if (!token)
    wishes.lack(
      tokenName,
      `Add it to ${wishes.secretsFile}; a service gets nothing from your shell. Make it with: openssl rand -hex 32`,
    );
  else if (token.length < MIN_TOKEN_BYTES || /[^!-~]/.test(token))
    wishes.refuse(
      ["services", "serve"],
      `${tokenName} must be at least ${MIN_TOKEN_BYTES} ASCII characters, without spaces.`,
    );
  return Boolean(token);
}

export async function wishOwnServices(wishes: Wishes): Promise<void> {
  const { serve, watch, tailscale } = wishes.host.manifest.services;
  const serves = serve !== undefined && canServe(wishes, serve.token_env);
  if (serves)
    wishService(
      wishes,
      "serve",
      ["--port", String(serve.port), "--token-env", serve.token_env],
      wishes.stored[serve.token_env],
    );
  else if (serve || isUnfinished(wishes, "serve"))
    skip(wishes, "serve", ({ kind, name }) => kind === "service" && name === "serve");
  if (watch) wishService(wishes, "watch", []);
  if (!tailscale && !isUnfinished(wishes, "tailscale")) return;
  const status = await tailnetStatus(wishes.machine);
  if ("fault" in status) wishes.lack("Tailscale", status.fault);
  if (!tailscale || !serves || "fault" in status) return skip(wishes, "tailscale", ({ kind }) => kind === "tailscale");
  wishes.add(
    { kind: "tailscale", profile: "", name: String(tailscale.port) },
    { target: `http://127.0.0.1:${serve.port}`, public: false },
  );
}
