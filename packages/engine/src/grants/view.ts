import { basename } from "node:path";
import {
  compact,
  dateAt,
  type Grant,
  type GrantTerms,
  machineTimeZone,
  own,
  timeOfDayAt,
  visibleLine,
} from "@hermes-action/base";
import type { GrantRecord, NewGrant, PinnedFile, Store } from "@hermes-action/jobs";
import { argumentsAsData, parseArguments } from "@hermes-action/runtime/hook";
import { TEXTS } from "../views/texts.js";
import { iso, isoIfSet } from "../views/times.js";
import { fixedArguments } from "./terms.js";

const listed = (items: readonly string[]): string => new Intl.ListFormat("en").format(items);

const describeFile = ({ path, bytes, sha256 = "" }: PinnedFile): string =>
  TEXTS.en.file.hashed(basename(path), bytes ?? 0, sha256.slice(0, 16));

/** Every value is whole, since it is what the person agrees to. */
function sentenceOf({ profile, server, tool, terms, expiresAt }: NewGrant, fixed: string, timeZone: string): string {
  const { directory, files = [], any, max, total, maxUses, perDay } = terms;
  const conditions = [
    ...[...(parseArguments(fixed)?.entries ?? [])].map(([name, json]) => `${name} ${json}`),
    ...any.map((name) => `any ${name}`),
    ...Object.keys(max).map((name) => `${name} up to ${own(max, name)}`),
  ];
  const limits = [
    ...(maxUses === undefined ? [] : [maxUses === 1 ? "once" : `${maxUses} times`]),
    ...(perDay === undefined ? [] : [`${perDay} in any 24 hours`]),
    ...Object.entries(total).map(([name, cap]) => `a total ${name} of ${cap}`),
  ];
  return visibleLine(
    [
      `Until ${dateAt(expiresAt, timeZone)} ${timeOfDayAt(expiresAt, timeZone)} ${timeZone}, the profile ${profile} may call ${tool}`,
      server ? ` of ${server}` : "",
      directory ? ` in ${directory}` : "",
      conditions.length > 0 ? ` with ${listed([...conditions, "no other argument"])}` : " with no argument",
      `, without asking: ${limits.length > 0 ? `at most ${listed(limits)}` : "any number of times"}.`,
      files.length > 0 ? ` It sends no file but ${listed(files.map(describeFile))}.` : "",
    ].join(""),
  );
}

export function termsView(grant: NewGrant, timeZone = machineTimeZone()): GrantTerms {
  const { fromActionId, profile, server, tool, expiresAt } = grant;
  const { args, files: _, ...terms } = grant.terms;
  const fixed = fixedArguments(args, terms);
  return compact({
    summary: sentenceOf(grant, fixed, timeZone),
    ...{ fromActionId, profile, server, tool, fixed: argumentsAsData(fixed), ...terms },
    expiresAt: iso(expiresAt),
  });
}

export function grantView(store: Store, grant: GrantRecord, timeZone?: string): Grant {
  const { id, status, endReason, origin, createdAt, endedAt } = grant;
  return compact({
    ...{ id, status, endReason, ...termsView(grant, timeZone) },
    createdAt: iso(createdAt),
    createdBy: origin.principal,
    endedAt: isoIfSet(endedAt),
    used: store.grants.usage(grant),
  });
}
