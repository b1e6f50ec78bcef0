import { dirname, join } from "node:path";
import { decodeText, readJsonObject, readRegularFile } from "@hermes-action/base";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { splitFrontMatter } from "../front-matter.js";

const MAX_SKILL_BYTES = 15_000;
const MAX_DESCRIPTION = 1024;
// Hermes' rule.
const SKILL_NAME = /^[a-z0-9][a-z0-9._-]{0,63}$/;

const withLf = (text: string): string => text.replaceAll("\r\n", "\n");
/** An optimiser that only takes a skill apart and puts it together again changes its blank lines. */
const wordsOf = (text: string): string =>
  text
    .replace(/[ \t\r]+$/gm, "")
    .replace(/\n+/g, "\n")
    .trim();

function frontMatterFault(text: string, original: string): string | undefined {
  const parts = splitFrontMatter(withLf(text), "core");
  if ("fault" in parts) return parts.fault;
  if (!parts.fields) return "it has no front matter";
  const { name, description } = parts.fields;
  const before = splitFrontMatter(withLf(original), "core");
  const known = "fields" in before ? before.fields?.name : undefined;
  if (typeof name !== "string" || (name !== known && !SKILL_NAME.test(name)))
    return "its front matter has no valid name";
  if (typeof known === "string" && name !== known) return "it renames the skill";
  if (typeof description !== "string" || description.trim() === "") return "its front matter has no description";
  if ([...description].length > MAX_DESCRIPTION) return `its description has more than ${MAX_DESCRIPTION} characters`;
  return parts.body.trim() === "" ? "it has nothing but front matter" : undefined;
}

export interface Editable {
  /** The front matter and the blank lines after it, which stay as they are. */
  head: string;
  body: string;
  /** How large a new body may be. */
  maxBytes: number;
}

/** Or why no new body could make a candidate that passes. */
export function editablePartOf(original: string): Editable | { fault: string } {
  const text = withLf(original);
  const parts = splitFrontMatter(text, "core");
  if ("fault" in parts) return parts;
  const fault = frontMatterFault(text, text);
  if (fault) return { fault };
  const head = text.slice(0, text.length - parts.body.trimStart().length);
  return { head, body: parts.body.trim(), maxBytes: MAX_SKILL_BYTES - Buffer.byteLength(`${head}\n`) };
}

const tooLarge = (bytes: number): string => `it has ${bytes} bytes, and may have ${MAX_SKILL_BYTES}`;

/** The text that would replace the skill, with the skill's own line endings, and why it may not. */
export function judgeText(candidate: string, original: string): { text: string; fault?: string } {
  const text = withLf(candidate).replaceAll("\n", original.includes("\r\n") ? "\r\n" : "\n");
  if (wordsOf(text) === wordsOf(original)) return { text, fault: "it does not differ from the skill" };
  if (Buffer.byteLength(text) > MAX_SKILL_BYTES) return { text, fault: tooLarge(Buffer.byteLength(text)) };
  return { text, fault: frontMatterFault(text, original) };
}

export function judgeCandidate(path: string, original: string): { text: string } | { fault: string; text?: string } {
  const file = readRegularFile(path, 100 * MAX_SKILL_BYTES);
  if (!file.ok) return { fault: file.reason };
  if (file.size > file.bytes.length) return { fault: tooLarge(file.size) };
  const decoded = decodeText(file.bytes);
  if (!decoded.ok) return { fault: decoded.reason };
  const { text, fault } = judgeText(decoded.text, original);
  return fault ? { text, fault } : { text };
}

export function diffOf(original: string, candidate: string): string {
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(
    "now",
    "proposed",
    withLf(original),
    withLf(candidate),
    undefined,
    undefined,
    options,
  ).trimEnd();
}

/** What the optimiser claims in the metrics.json beside its candidate, or at the top. Only numbers are taken from it. */
export function describeScores(candidatePath: string, work: string): string {
  const metricsIn = (directory: string) => readJsonObject(join(directory, "metrics.json"), 65_536);
  const metrics = metricsIn(dirname(candidatePath)) ?? metricsIn(work) ?? {};
  const { baseline_score: before, evolved_score: after, constraints_passed: passed } = metrics;
  const objection = passed === false ? " It says that its own constraints FAILED." : "";
  if (typeof before !== "number" || typeof after !== "number") return `The optimiser gave no scores.${objection}`;
  const verdict = after > before ? "better" : after < before ? "WORSE" : "NO BETTER";
  const [from, to] = [before, after].map((score) => Number(score.toPrecision(4)));
  return `The optimiser's score goes from ${from} to ${to}: ${verdict}.${objection}`;
}
