import { type Approval, BridgeError, invalidRequest, parseJson, suggest } from "@hermes-action/base";
import type { ActionRecord, Store } from "@hermes-action/jobs";
import { classify } from "@hermes-action/policy/tools";
import { parseArguments } from "@hermes-action/runtime/hook";
import { placeOf } from "./calls/place.js";
import { gateFor } from "./calls/rules.js";
import { callOf } from "./calls/stored.js";
import { type Substitution, substituted } from "./calls/substitute.js";
import { deciderOf } from "./context/audit.js";
import type { ConfigContext } from "./context/context.js";
import { onPending } from "./decide.js";
import { withFiles } from "./files/pin.js";
import { MAX_ARGUMENT_BYTES } from "./judge-call.js";
import { fullApprovalView } from "./views/approvals.js";

export interface Edit {
  id: string;
  /** Each value is text, and is read as its argument's type. */
  set?: { position: number; argument: string; value: string }[];
  /** Literal replacements in the actions' text. What `set` gives is taken as it is. */
  substitute?: Substitution[];
  /** All of an action's arguments, as a JSON object. */
  replace?: { position: number; argsJson: string }[];
}

const invalid = (message: string, hint: string): BridgeError => invalidRequest(message, `${hint} Nothing was changed.`);

function typeOf(json: string): string {
  const value = parseJson(json);
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** Where a schema allows several types, or there is none, the value that is there decides. */
function toJson(value: string, label: string, allowed: readonly string[], current: string | undefined): string {
  const types = allowed.length === 1 || current === undefined || current === "null" ? allowed : [typeOf(current)];
  if (types.length === 0 || types.includes("string")) return JSON.stringify(value);
  const given = typeOf(value);
  if (types.includes(given) || (types.includes("integer") && /^-?\d+$/.test(value.trim()) && given === "number"))
    return value;
  throw invalid(`${label} must be JSON of the type ${types.join(" or ")}.`, "Correct the value.");
}

function editedArguments(store: Store, action: ActionRecord, { set = [], replace = [] }: Edit): string {
  const { position, profile, name } = action;
  const whole = replace.findLast((one) => one.position === position)?.argsJson ?? action.args ?? "{}";
  const parsed = parseArguments(whole);
  if (!parsed) throw invalid(`The arguments of action ${position} are no JSON object.`, "Correct them.");
  const entries = new Map(parsed.entries);
  const types = new Map(Object.entries(store.content.toolTypes(profile)?.[name] ?? {}));
  for (const { argument, value } of set.filter((one) => one.position === position)) {
    if (types.size > 0 && !types.has(argument) && !entries.has(argument))
      throw invalid(`Action ${position} has no argument "${argument}".`, suggest(argument, [...types.keys()]));
    entries.set(argument, toJson(value, `${position}.${argument}`, types.get(argument) ?? [], entries.get(argument)));
  }
  const json = parseArguments(`{${[...entries].map(([key, value]) => `${JSON.stringify(key)}:${value}`)}}`)?.json;
  if (json !== undefined && Buffer.byteLength(json) <= MAX_ARGUMENT_BYTES) return json;
  throw invalid(
    `The arguments of action ${position} are too large, or nested too deeply.`,
    `Keep within ${MAX_ARGUMENT_BYTES} bytes.`,
  );
}

/** The directory was settled when the call was recorded, and the commit goes by that. */
function assertSamePlace(action: ActionRecord, edited: NonNullable<ReturnType<typeof callOf>>): void {
  const { directory, timing } = placeOf(edited, classify(edited), true);
  const isMoved = action.timing === "command" && edited.values.get("workdir") !== callOf(action)?.values.get("workdir");
  if (isMoved || timing !== action.timing || (directory && directory !== action.directory))
    throw invalid(`An edit cannot change where or how action ${action.position} runs.`, "Revise the request instead.");
}

/** Makes a new approval with the changed actions, and withdraws the old one, so that a stale tap approves nothing. */
export function edit(context: ConfigContext, changes: Edit): Promise<Approval> {
  return onPending(context, changes.id, (store, approval) =>
    store.atomically(() => {
      const { id, origin, summary, parentJobId } = approval;
      const content = store.approvals.pendingContent(id);
      store.approvals.assertDecidable(id);
      const actions = store.actions.ofApproval(id);
      if (content.subject.kind !== "calls" || actions.some(({ timing }) => timing === "session"))
        throw invalid("Only actions that can be made later can be edited.", "Approve, reject or revise it.");
      const stray = [...(changes.set ?? []), ...(changes.replace ?? [])].find(
        ({ position }) => position > actions.length,
      );
      if (stray) throw invalid(`There is no action ${stray.position}.`, `This approval has ${actions.length}.`);

      if (changes.substitute?.length && changes.replace?.length)
        throw invalid("substitute does not go with replace.", "Use one of them.");
      const set = [...substituted(actions, changes.substitute ?? [], MAX_ARGUMENT_BYTES), ...(changes.set ?? [])];

      const { rules } = content.subject.options.settings;
      const edited = actions.map((action) => ({
        ...action,
        args: editedArguments(store, action, { ...changes, set }),
      }));
      if (edited.every(({ args }, index) => args === actions[index]?.args))
        throw invalid("The edit changes no argument.", "Give one a new value, or approve it as it is.");
      for (const [index, action] of edited.entries()) {
        const call = callOf(action);
        if (call) assertSamePlace(actions[index] ?? action, call);
        const gate = call && gateFor(call, context, rules);
        if (gate?.action !== "deny" && gate?.action !== "job-only") continue;
        const message = `With this edit, the gate "${gate.name}" would not allow action ${action.position}.`;
        throw new BridgeError("not_allowed", message, "Nothing was changed.");
      }

      store.approvals.reject(id, deciderOf(context), { code: "replaced" });
      const bounds = content.subject.rehearsed?.approval.preparation.settings.rehearsal;
      const around = { env: content.environment.env, cwd: content.cwd, bounds };
      const added = edited.map((action, index) =>
        store.actions.add(withFiles(store, action, { ...around, earlier: () => edited.slice(0, index) })),
      );
      const next = store.batches.propose(
        { ...content, subject: { ...content.subject, editedFrom: id }, origin, summary },
        added,
      );
      store.approvals.change(id, { replacedBy: next.id });
      store.jobs.replaceApproval(parentJobId, id, next.id);
      return fullApprovalView(store, next);
    }),
  );
}
