import { coversTool, type Gate, type ToolCall } from "./gates.js";
import { matches } from "./patterns/matches.js";
import { upgradedGates } from "./upgraded-gates.js";

/** For all patterns of one call. Hermes gives a hook 30 s. */
const PATTERNS_MS = 5000;

// One call is put to the same patterns several times: by the hook, and for the user's gates and its job's.
const answers = new WeakMap<ToolCall["values"], Map<string, boolean | undefined>>();

export interface CallFacts {
  /** Unset counts as acting. */
  effect?: "read" | "act";
  staysWithin?: (directories: readonly string[]) => boolean;
}

/** The first gate that matches decides. One whose pattern cannot be judged in time denies. */
export function decidingGate(
  gates: readonly Gate[],
  call: ToolCall,
  { effect = "act", staysWithin = () => false }: CallFacts = {},
): Gate | undefined {
  const deadline = performance.now() + PATTERNS_MS;
  const known = answers.get(call.values) ?? new Map<string, boolean | undefined>();
  answers.set(call.values, known);
  const matchesInput = ([argument, pattern]: [string, string]): boolean | undefined => {
    const [value, key] = [call.values.get(argument), JSON.stringify([argument, pattern])];
    if (!known.has(key)) known.set(key, value !== undefined && matches(pattern, value, deadline - performance.now()));
    return known.get(key);
  };
  for (const gate of upgradedGates(gates)) {
    if (!coversTool(gate, call) || (gate.effect ?? effect) !== effect) continue;
    const inputs = Object.entries(gate.input ?? {});
    if (inputs.some((input) => matchesInput(input) === false) || (gate.within && !staysWithin(gate.within))) continue;
    return inputs.every(matchesInput) ? gate : { ...gate, action: "deny", isUndecided: true };
  }
  return undefined;
}
