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
const A_TIME = "must be an ISO 8601 time with a zone, such as 2030-01-31T09:00:00+09:00";
/** Date reads fewer ways to write a zone than ISO 8601 has, and would turn 30 February into March. */
export const time = v.pipe(
  is.text,
  v.isoTimestamp(A_TIME),
  v.check((text) => new Date(text.slice(0, 10)).toJSON()?.startsWith(text.slice(0, 10)) ?? true, A_TIME),
  v.transform((text) => text.replace(/ ?([+-]\d\d):?(\d\d)?$/, (_, hours, minutes = "00") => `${hours}:${minutes}`)),
);
export const since = v.optional(time);
export const optionalText = v.optional(is.text);
