import { machineTimeZone } from "@hermes-action/base";
import { userLocale } from "@hermes-action/config";
import type { StoreContext } from "@hermes-action/engine/context";

/** A config that cannot be read leaves the user's own, or else the machine's zone. */
export function zoneOf(context: StoreContext): string {
  let timeZone: string | undefined;
  try {
    timeZone = context.withConfig().config.timezone;
  } catch {
    timeZone = userLocale(context.env).timeZone;
  }
  return timeZone ?? machineTimeZone();
}
