import type { Machine } from "../machine/machine.js";
import { cronContextResource, cronModelResource, cronResource } from "./cron.js";
import { fileResource, privacyResource, profileResource, variableResource } from "./files.js";
import type { Address, Kind, Resource } from "./resource.js";
import { gatewayResource, serviceResource, tailscaleResource } from "./services.js";
import { hookResource, modelResource, settingResource } from "./settings.js";
import { hubSkillResource, pinResource, tapResource } from "./skills.js";

const RESOURCES: Readonly<Record<Kind, (machine: Machine, address: Address) => Resource>> = {
  profile: profileResource,
  hook: hookResource,
  model: modelResource,
  setting: settingResource,
  privacy: privacyResource,
  variable: variableResource,
  file: fileResource,
  tap: tapResource,
  "hub-skill": hubSkillResource,
  pin: pinResource,
  cron: cronResource,
  "cron-context": cronContextResource,
  "cron-model": cronModelResource,
  gateway: gatewayResource,
  service: serviceResource,
  tailscale: tailscaleResource,
};

export function openResource(machine: Machine, address: Address): Resource {
  return RESOURCES[address.kind](machine, address);
}
