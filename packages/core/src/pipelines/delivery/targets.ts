import { join } from "node:path";
import { DEFAULT_RESULTS_FOLDER } from "@hermes-action/config";
import type { DeliveryRecord } from "@hermes-action/jobs";
import { usersConfig } from "../../resolve/terms.js";
import type { Scope } from "../../scope.js";

/** Here, because the worker does not know the submitter's time zone. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The vault is the submitter's. The channels are the worker's, and so the user's own under any config. */
export function deliveryFor(target: DeliveryRecord["target"], scope: Scope): DeliveryRecord {
  const { vault } = scope.config;
  const pending = { target, status: "pending", attempts: 0 } as const;
  if (target === "vault" && vault)
    return {
      ...pending,
      vault: { path: vault.path, folder: join(vault.path, vault.results ?? DEFAULT_RESULTS_FOLDER), day: today() },
    };
  if (target !== "vault" && usersConfig(scope)?.[target]) return pending;
  const where = target === "vault" ? "the config" : "the user's config";
  return { ...pending, status: "not_delivered", reason: `"${target}" is not set up in ${where}.` };
}
