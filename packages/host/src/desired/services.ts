import { sha256 } from "@hermes-action/base";
import { DEFAULT_PROFILE, sharesGateway } from "@hermes-action/runtime/home";
import { gatewayAddress } from "../change/restarts.js";
import type { Machine } from "../machine/machine.js";
import { addressesOf, lacksOperator, OPERATOR_FIX, serveConfig, tailnetStatus } from "../machine/tailscale.js";
import { type Address, keyOf } from "../resources/resource.js";
import { RUNNING, type ServiceState, serviceLog } from "../resources/services.js";
import { declareMarker, ownCommand, pinnedEnvironment } from "./bridge-wiring.js";
import { declareApiServer, hasApiKey } from "./profile.js";
import type { DesiredState } from "./state.js";

const FIRST_THAT_CAN_SHARE = 17;
const FIRST_THAT_SHARES = 22;
const STANDALONE = "gateway.standalone";
const MIN_TOKEN_BYTES = 32;

const isUnfinished = ({ host }: DesiredState, name: string): boolean =>
  host.unfinished.some(([top, key]) => top === "services" && (key === name || key === undefined));

/** Leaves what an earlier apply made of a service as it is. */
function skip(desired: DesiredState, name: string, isPart: (address: Address) => boolean): void {
  desired.notices.add(`The service ${name} is skipped until it is complete.`);
  for (const { address } of Object.values(desired.hostState.claims)) if (isPart(address)) desired.leaveAlone(address);
}

/** From 0.21.4 Hermes ignores `multiplex_profiles: false`, and soon after it writes `true` in its place. */
const alwaysShares = ({ release, patch }: Machine): boolean => release > 21 || (release === 21 && patch >= 4);

export function isShared({ host, machine }: DesiredState): boolean {
  const layout = host.manifest.services.gateway?.layout;
  if (layout) return layout === "shared";
  return alwaysShares(machine) || (machine.release >= FIRST_THAT_CAN_SHARE && sharesGateway(machine.root) === true);
}

/** Whether its owner has taken a profile out of the shared gateway, which then never serves it. */
function standsAlone({ machine, hostState }: DesiredState, profile: string): boolean {
  if (!alwaysShares(machine) || hostState.claims[keyOf({ kind: "setting", profile, name: STANDALONE })]) return false;
  return machine.configValue(profile, STANDALONE.split(".")) === true;
}

/** The profile whose gateway is to serve this one. */
export const gatewayOwner = (desired: DesiredState, profile: string): string =>
  isShared(desired) && !standsAlone(desired, profile) ? DEFAULT_PROFILE : profile;

/** An API server without tools in Hermes' root profile, which needs no login besides the one that it has. */
export function declareWarm(desired: DesiredState): boolean {
  const { warm } = desired.host.manifest.services;
  if (!warm && !isUnfinished(desired, "warm")) return false;
  if (!warm || !hasApiKey(desired, DEFAULT_PROFILE, warm.key_env)) {
    skip(
      desired,
      "warm",
      ({ profile, kind, name }) => profile === DEFAULT_PROFILE && (kind === "gateway" || /api_server/i.test(name)),
    );
    return false;
  }
  desired.setting(DEFAULT_PROFILE, "platform_toolsets.api_server", [...new Set([...warm.toolsets, "no_mcp"])]);
  // Hermes 0.20 adds this toolset, which makes paid videos, to any list unless it has been declined.
  desired.setting(DEFAULT_PROFILE, "known_builtin_toolsets.api_server", ["bfl"]);
  declareMarker(desired, DEFAULT_PROFILE);
  declareApiServer(desired, DEFAULT_PROFILE, warm);
  return true;
}

function checkShared(desired: DesiredState): void {
  const { host, machine } = desired;
  const key = ["services", "gateway"];
  if (machine.release < FIRST_THAT_CAN_SHARE)
    desired.refuse(key, "This Hermes cannot share a gateway. Use the layout per-profile.");
  else if (machine.release < FIRST_THAT_SHARES)
    desired.notices.add(
      "A shared gateway of this Hermes may run only the root profile's cron jobs, and judges every call as that profile's. Prefer services.gateway: {layout: per-profile}.",
    );
  for (const [name, { api_server: api }] of Object.entries(host.manifest.profiles)) {
    if (api && name !== DEFAULT_PROFILE && !standsAlone(desired, name))
      desired.refuse(
        ["profiles", name, "api_server"],
        "With a shared gateway, only the profile default can have an API server.",
      );
  }
}

export function declareGateways(desired: DesiredState, profiles: readonly string[]): void {
  const { gateway } = desired.host.manifest.services;
  if (isUnfinished(desired, "gateway"))
    skip(desired, "gateway", ({ kind, name }) => kind === "gateway" || name.startsWith("gateway."));
  if (!gateway) return;
  const shared = isShared(desired);
  if (shared) checkShared(desired);
  const needsShim = !shared && alwaysShares(desired.machine);
  if (needsShim)
    desired.notices.add(
      `This Hermes gives a profile its own gateway only by ${STANDALONE}, which it calls temporary. Before you update it, set services.gateway to {layout: shared}.`,
    );
  else if (gateway.layout && desired.machine.release >= FIRST_THAT_CAN_SHARE)
    desired.setting(DEFAULT_PROFILE, "gateway.multiplex_profiles", shared);
  for (const profile of profiles) {
    if (needsShim && profile !== DEFAULT_PROFILE) desired.setting(profile, STANDALONE, true);
    const owner = gatewayOwner(desired, profile);
    desired.gateways.set(owner, [...new Set([owner, ...(desired.gateways.get(owner) ?? []), profile])]);
    desired.add(gatewayAddress(owner), RUNNING);
  }
}

function declareService(desired: DesiredState, name: string, args: readonly string[], secret?: string): void {
  const { machine, self } = desired;
  const unit = machine.services.render({
    id: machine.services.ownId(name),
    // With the version, so that the first apply after an upgrade restarts it on the new files.
    description: `hermes-action ${self.version} ${name}`,
    command: ownCommand(desired, [name, ...args]),
    env: pinnedEnvironment(desired),
    directory: machine.home,
    log: serviceLog(machine, name),
  });
  desired.add({ kind: "service", profile: "", name }, { unit, state: RUNNING } satisfies ServiceState, {
    memo: secret && sha256(secret),
  });
}

function canServe(desired: DesiredState, tokenName: string): boolean {
  const token = desired.stored[tokenName]?.trim();
  if (!token)
    desired.addMissing(
      tokenName,
      `Add it to ${desired.secretsFile}; a service gets nothing from your shell. Make it with: openssl rand -hex 32`,
    );
  else if (token.length < MIN_TOKEN_BYTES || /[^!-~]/.test(token))
    desired.refuse(
      ["services", "serve"],
      `${tokenName} must be at least ${MIN_TOKEN_BYTES} ASCII characters, without spaces.`,
    );
  return Boolean(token);
}

/** A site that was set up with sudo needs no operator. */
async function canOffer(machine: Machine, address: string, target: string): Promise<boolean> {
  if (!(await lacksOperator(machine))) return true;
  return addressesOf(await serveConfig(machine), new RegExp(`^${target}$`)).includes(address);
}

export async function declareOwnServices(desired: DesiredState): Promise<void> {
  const { serve, watch, tailscale } = desired.host.manifest.services;
  const serves = serve !== undefined && canServe(desired, serve.token_env);
  if (serves)
    declareService(
      desired,
      "serve",
      ["--port", String(serve.port), "--token-env", serve.token_env],
      desired.stored[serve.token_env],
    );
  else if (serve || isUnfinished(desired, "serve"))
    skip(desired, "serve", ({ kind, name }) => kind === "service" && name === "serve");
  if (watch) declareService(desired, "watch", []);
  if (!tailscale && !isUnfinished(desired, "tailscale")) return;
  const status = await tailnetStatus(desired.machine);
  if ("fault" in status) desired.addMissing("Tailscale", status.fault);
  else if (tailscale && serves) {
    const target = `http://127.0.0.1:${serve.port}`;
    if (await canOffer(desired.machine, `${status.name}:${tailscale.port}`, target))
      return desired.add({ kind: "tailscale", profile: "", name: String(tailscale.port) }, { target, public: false });
    desired.addMissing("Tailscale", OPERATOR_FIX);
  }
  skip(desired, "tailscale", ({ kind }) => kind === "tailscale");
}
