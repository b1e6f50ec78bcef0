// `host init` copies the template's gates into config.yaml, where no upgrade reaches them. Those of earlier templates
// are known here by their content, and read as they were meant.
import type { Gate } from "./gates.js";
import { BROWSER_GATE, CREDIT_NOTE_GATES, DRAFT_GATES } from "./server-gates.js";

const VERBS = ["get*", "list*", "search*", "read*", "fetch*", "find*", "query*", "retrieve*"];
// An owner may have taken out a verb or two. Nobody writes more than half of them by chance.
const ENOUGH_VERBS = 5;

// Hermes' own skill for Codex recommends these flags.
const UNSANDBOXED_CODEX: Gate = {
  name: "codex-unsandboxed",
  tools: ["terminal"],
  input: { command: "--yolo\\b|--dangerously-bypass-|danger-full-access" },
  action: "approve-each",
};

const isGlob = (tool: string): boolean => /[*?]/.test(tool);

/** Those of its tools that are in doubt pass only if the call reads. */
function onlyReading(gate: Gate, isInDoubt: (tool: string) => boolean): Gate[] {
  const parts: Gate[] = [
    { ...gate, tools: gate.tools.filter(isInDoubt), effect: "read" },
    { ...gate, tools: gate.tools.filter((tool) => !isInDoubt(tool)) },
  ];
  return parts.filter(({ tools }) => tools.length > 0);
}

function upgraded(gate: Gate, gates: readonly Gate[]): Gate[] {
  const { name, server, tools, action, profiles } = gate;
  const beside = (others: readonly Gate[]): Gate[] => others.map((other) => ({ ...other, server, profiles }));
  if (name === "refunds-by-stripe_api_operation_id" && action === "deny") return [gate, ...beside(CREDIT_NOTE_GATES)];
  if (name === "draft-attachments" && !gates.some((other) => other.name === "draft-images"))
    return [gate, ...beside(DRAFT_GATES.slice(1))];
  if (name === "dev-shell" && action === "allow" && !gates.some((other) => other.name === UNSANDBOXED_CODEX.name))
    return [...beside([UNSANDBOXED_CODEX]), gate];
  if (gate.effect || gate.input || gate.within) return [gate];
  // A verb proves nothing: `get_or_create_label` writes.
  if (action === "allow" && VERBS.filter((verb) => tools.includes(verb)).length >= ENOUGH_VERBS)
    return [...beside(tools.includes("draft_email") ? DRAFT_GATES : []), ...onlyReading(gate, isGlob)];
  if (action === "allow" && name === "list-refunds") return onlyReading(gate, (tool) => tool.endsWith("_refund*"));
  // With a `filename` or a `javascript:` URL, these act.
  if (action === "allow" && name === "read-pages" && server === "playwright")
    return onlyReading(gate, (tool) => /^browser_(navigate|snapshot|take_screenshot)$/.test(tool));
  // A task to post opened scripts and uploads too.
  if (action === "job-only" && name === "browser" && server === "playwright" && tools.join() === "*")
    return [...beside([BROWSER_GATE]), { ...gate, effect: "act", action: "approve" }];
  return [gate];
}

/** The gates as they apply. */
export function upgradedGates(gates: readonly Gate[]): Gate[] {
  return gates.flatMap((gate) => upgraded(gate, gates));
}
