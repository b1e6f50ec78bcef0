// Which actions a grant can be made from, and when one is worth offering.
import type { ActionRecord, Store } from "@hermes-action/jobs";
import { amountsUnder, isFixedFile } from "./terms.js";

const YESES_BEFORE_AN_OFFER = 3;

/** Why no grant can be made from an action, apart from its gate. */
export function whyNotGrantable({
  args,
  timing,
  name,
  status,
  definition,
  files = [],
}: ActionRecord): string | undefined {
  if (args === undefined) return "its arguments are no longer kept";
  if (timing === "session") return "only the Hermes that asked could make it";
  if (status === "blocked") return "it was blocked";
  if (!files.every(isFixedFile)) return "it sends a file whose content could not be shown";
  const isPinned = definition && (!name.startsWith("mcp_") || (definition.server && definition.schema));
  return isPinned ? undefined : "its tool's schema was not recorded; it will be once such an action has been made";
}

export const isGrantable = (action: ActionRecord): boolean =>
  action.gateAction !== "approve-each" && !whyNotGrantable(action);

/** An action of an approval that a person has now said yes to often enough, and that no grant covers. */
export function grantOffer(store: Store, approvalId: string): string | undefined {
  const isCovered = ({ profile, name, args = "" }: ActionRecord): boolean =>
    store.grants.activeFor(profile).some((grant) => grant.name === name && amountsUnder(grant.terms, args));
  return store.actions
    .ofApproval(approvalId)
    .filter((action) => action.allowedBy && isGrantable(action))
    .find(
      (action) =>
        store.repeats.yesesTo(action.hash, YESES_BEFORE_AN_OFFER) === YESES_BEFORE_AN_OFFER && !isCovered(action),
    )?.id;
}
