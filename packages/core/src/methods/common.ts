import { values as is } from "@hermes-action/config";
import * as v from "valibot";

export const engine = () => import("@hermes-action/engine");
export const reports = () => import("@hermes-action/reports");
export const inspect = () => import("@hermes-action/reports/inspect");
/** Those who run Hermes in their own process. Inside Hermes, policy holds back what an operator could do at once. */
export const LOCAL = ["operator", "hermes"] as const;
export const ASKERS = [...LOCAL, "agent", "automation"] as const;
export const PEOPLE = ["operator", "approver"] as const;
export const options = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, "must be an object of options");
export const nothing = options({});
/** A unique start of an id will do. */
export const id = is.nonEmptyText;
export const byId = options({ id });
export const limit = v.optional(is.count(1, 1_000_000), 1000);
/** Part of a title, or the start of an id. */
export const search = v.optional(v.pipe(is.nonEmptyText, v.maxLength(1000, "must be at most 1000 characters")));
export const timeoutSeconds = v.optional(is.duration(24, 0));
export const time = v.pipe(is.text, v.isoTimestamp("must be an ISO 8601 time"));
export const since = v.optional(time);
export const optionalText = v.optional(is.text);
