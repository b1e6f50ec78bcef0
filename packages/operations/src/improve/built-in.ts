// The optimiser that comes with us: learn from some of the owner's decisions, and be judged on the others.
import { appendFileSync } from "node:fs";
import { BridgeError, invalidRequest, withTimeout } from "@hermes-action/base";
import { userLocale } from "@hermes-action/config";
import { formatMoney } from "../format.js";
import { type Editable, editablePartOf } from "./candidate.js";
import { capFor, reserve } from "./cap.js";
import type { CaseSet } from "./gepa/cases.js";
import { type Library, provideLibrary } from "./gepa/library.js";
import { type Ask, CapReached, costOf, Meter } from "./gepa/meter.js";
import { chooseModel, type Endpoint, type Price, priceOf } from "./gepa/model.js";
import { canBeBeaten, compare } from "./gepa/score.js";
import { BATCH, search } from "./gepa/search.js";
import { TEXTS } from "./gepa/texts.js";
import { MAX_TOKENS, tryCase } from "./gepa/trial.js";
import { type Attempt, type Found, timedOut } from "./optimiser.js";
import { filesOf } from "./runs.js";

const BYTES_IN_A_TOKEN = 3;
/** Of the cap and of the time, what the search leaves for judging its result. */
const KEPT_SHARE = 0.25;

export interface Prepared {
  cases: CaseSet;
  part: Editable;
  library: Library;
  endpoint: Endpoint;
  price: Price;
  capUsd: number;
}

/** Roughly: two texts on every case, and one proposal. */
function leastCost(price: Price, { body }: Editable, { training, heldOut }: CaseSet): number {
  const tokensOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value)) / BYTES_IN_A_TOKEN;
  const cases = [...training, ...heldOut];
  const drafts = tokensOf(cases.map(({ draft }) => draft));
  const trials = costOf(price, cases.length * tokensOf(body) + drafts, drafts);
  const proposal = costOf(price, BYTES_IN_A_TOKEN * tokensOf([body, training.slice(0, BATCH)]), MAX_TOKENS.proposal);
  return (2 * trials + proposal) / (1 - KEPT_SHARE);
}

/** All that can be known to go wrong. It costs nothing. */
export async function prepare({ host, settings, skill, run, signal, log }: Attempt, cases: CaseSet): Promise<Prepared> {
  const part = editablePartOf(skill.text);
  if ("fault" in part) throw invalidRequest(`${skill.path} cannot be improved: ${part.fault}.`, "Fix that file.");
  const endpoint = chooseModel(host, skill.profile);
  const library = await provideLibrary(host, signal, log);
  const price = priceOf(host, endpoint, library);
  const capUsd = await capFor(host, run, settings.max_cost_usd, leastCost(price, part, cases));
  return { cases, part, library, endpoint, price, capUsd };
}

/** The log gets scores and costs. It outlives the cases, so it gets nothing of them. */
async function learnAndCompare(attempt: Attempt, prepared: Prepared, signal: AbortSignal): Promise<Found> {
  const { host, settings, run } = attempt;
  const { cases, part, library, endpoint, price, capUsd } = prepared;
  const t = TEXTS[userLocale(host.env).language];
  const log = (line: string): void => appendFileSync(filesOf(host.state, run).log, `${line}\n`, { mode: 0o600 });
  const meter = new Meter({
    ...{ endpoint, price, signal },
    reserve: (usd) => reserve(host, run, usd),
    onSpent: (estimatedUsd) => Object.assign(run, { estimatedUsd }),
  });
  const cost = (): string => t.cost(formatMoney(meter.spentUsd), formatMoney(capUsd));
  const discarded = (...why: string[]): Found => ({ status: "discarded", reason: [...why, cost()].join(" ") });
  const onHeldOut = async (label: string, text: string): Promise<number[]> => {
    const scores: number[] = [];
    for (const one of cases.heldOut)
      scores.push((await tryCase((question) => meter.ask(question, capUsd), text, one)).score);
    log(`Held-out scores of the ${label}: ${scores.map((score) => score.toFixed(2)).join(" ")}`);
    return scores;
  };

  log(`${endpoint.name}: ${cases.training.length} cases to learn from, ${cases.heldOut.length} held out.`);
  const searchEnds = Date.now() + settings.timeout * 1000 * (1 - KEPT_SHARE);
  try {
    const current = await onHeldOut("skill", part.body);
    if (!canBeBeaten(current)) return discarded(t.goodEnough);
    // A candidate may be longer than the skill, and so dearer to try.
    const searchCap = capUsd - Math.max(capUsd * KEPT_SHARE, 2 * meter.spentUsd);
    const ask: Ask = (question) => meter.ask(question, Date.now() < searchEnds ? searchCap : -1);
    const body = await search({ library, ask, training: cases.training, log, ...part });
    if (body === part.body) return discarded(t.nothingFound);
    const comparison = compare(current, await onHeldOut("candidate", body));
    const text = `${part.head}${body}\n`;
    if (!comparison.wins) return { ...discarded(t.notBetter, t.heldOut(comparison)), text };
    return { text, facts: [t.heldOut(comparison), t.learnt(cases.training.length, endpoint.name), cost()] };
  } catch (error) {
    if (error instanceof CapReached) return discarded(t.capReached);
    throw error;
  } finally {
    log(`Spent: ${formatMoney(meter.spentUsd)}.`);
  }
}

export async function optimise(attempt: Attempt, prepared: Prepared): Promise<Found> {
  const { settings, run, signal } = attempt;
  const work = (limited: AbortSignal): Promise<Found | undefined> =>
    learnAndCompare(attempt, prepared, limited).catch((error: unknown) => {
      if (limited.aborted) return undefined;
      throw error;
    });
  const found = await withTimeout(settings.timeout * 1000, work, signal);
  if (signal.aborted) throw new BridgeError("cancelled", "The run was stopped.", "");
  if (!found) return timedOut(settings);
  run.casesUntil = prepared.cases.latestAt;
  return found;
}
