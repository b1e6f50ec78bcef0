import type { Machine } from "../machine/machine.js";
import { cronContextSlot, cronModelSlot, cronSlot } from "./cron.js";
import { fileSlot, privacySlot, profileSlot, variableSlot } from "./files.js";
import { gatewaySlot, serviceSlot, tailscaleSlot } from "./services.js";
import { hookSlot, modelSlot, settingSlot } from "./settings.js";
import { hubSkillSlot, pinSlot, tapSlot } from "./skills.js";
import type { Address, Kind, Slot } from "./slot.js";

const SLOTS: Readonly<Record<Kind, (machine: Machine, address: Address) => Slot>> = {
  profile: profileSlot,
  hook: hookSlot,
  model: modelSlot,
  setting: settingSlot,
  privacy: privacySlot,
  variable: variableSlot,
  file: fileSlot,
  tap: tapSlot,
  "hub-skill": hubSkillSlot,
  pin: pinSlot,
  cron: cronSlot,
  "cron-context": cronContextSlot,
  "cron-model": cronModelSlot,
  gateway: gatewaySlot,
  service: serviceSlot,
  tailscale: tailscaleSlot,
};

export function openSlot(machine: Machine, address: Address): Slot {
  return SLOTS[address.kind](machine, address);
}
