import type { Machine } from "../machine/machine.js";
import { launchd } from "./launchd.js";
import type { ServiceManager } from "./manager.js";
import { systemd } from "./systemd.js";

export function serviceManager(machine: Machine): ServiceManager {
  return machine.platform === "darwin" ? launchd(machine) : systemd(machine);
}
