import { BridgeError, invalidRequest, suggest } from "@hermes-action/base";
import { isDirectory, profileHome } from "@hermes-action/runtime/home";
import { type Applied, applyPlan, assertManageable } from "./apply.js";
import { exclusively, type Observer } from "./change/perform.js";
import { gatewayAddress } from "./change/restarts.js";
import { chainOf, declareModels, modelsOf } from "./desired/models.js";
import { gatewayOwner } from "./desired/services.js";
import type { DesiredState } from "./desired/state.js";
import { type HostFiles, loadHost } from "./manifest/load.js";
import { ruleProblems } from "./manifest/rules.js";
import { compare, type HostOptions, openDesiredState } from "./plan.js";
import { keyOf } from "./resources/resource.js";
import { isLoggedIn, loginStep } from "./verify/logins.js";

function idFor({ manifest, path }: HostFiles, typed: string): string {
  const models = [...modelsOf(manifest)];
  const matches = models.flatMap(([id, { name, provider }]) =>
    [id, name, provider].some((word) => word.toLowerCase() === typed.toLowerCase()) ? id : [],
  );
  if (matches.length > 1) throw invalidRequest(`"${typed}" fits several models.`, `Use one of: ${matches.join(", ")}.`);
  if (matches[0]) return matches[0];
  const names = models.map(([, { name }]) => name);
  throw invalidRequest(`${path} names no model "${typed}".`, suggest(typed, names));
}

/** Moving every profile to a model that cannot answer would be an outage of our own making. */
async function assertReachable(desired: DesiredState, profile: string): Promise<void> {
  const { primary } = chainOf(desired, profile);
  const isGivenKey =
    primary?.key && desired.resources.has(keyOf({ kind: "variable", profile, name: primary.key.variable }));
  if (!primary || isGivenKey || (await isLoggedIn(desired.machine, profile, primary))) return;
  throw new BridgeError(
    "missing_secret",
    `The profile ${profile} cannot use ${primary.name}. No profile has been moved.`,
    loginStep(desired, profile, primary),
  );
}

/** The profile's gateway is restarted with the change, if it is ours. */
export function declareGateway(desired: DesiredState, profile: string): void {
  const owner = gatewayOwner(desired, profile);
  if (keyOf(gatewayAddress(owner)) in desired.hostState.claims)
    desired.gateways.set(owner, [...(desired.gateways.get(owner) ?? []), profile]);
}

/** Moves every profile to one of the manifest's models, or with no name back to its own. It changes nothing else. */
export function switchModel(options: HostOptions, name: string | undefined, observer: Observer): Promise<Applied> {
  return exclusively(options.env, async () => {
    const model = name === undefined ? undefined : idFor(loadHost(options), name);
    const desired = await openDesiredState(options);
    const { host, machine, hostState } = desired;
    hostState.model = model;
    delete hostState.substitutes;
    desired.problems.push(...ruleProblems(host));
    const profiles = Object.keys(host.manifest.profiles).filter((profile) =>
      isDirectory(profileHome(machine.root, profile)),
    );
    if (profiles.length === 0)
      throw invalidRequest("None of the manifest's profiles exists yet.", "Run `hermes-action host apply` first.");
    for (const profile of profiles) {
      await desired.attempt(() => declareModels(desired, profile));
      if (model !== undefined && desired.problems.length === 0) await assertReachable(desired, profile);
      declareGateway(desired, profile);
    }
    const plan = await compare(desired, ({ kind, profile }) => kind === "model" && profiles.includes(profile));
    assertManageable(machine, plan.changes);
    return applyPlan(plan, observer);
  });
}
