import { type BridgeError, decodeText, readWholeFile } from "@hermes-action/base";
import type { KeyPath, Problem } from "./check.js";
import { parseYaml } from "./parse-yaml.js";

const MAX_FILE_BYTES = 256 * 1024;
const MAX_LISTED = 100;

export interface YamlFile {
  value: unknown;
  bytes: Buffer;
  lineOf(path: KeyPath): number;
  /** The error for problems with its content, each with file and line. */
  refuse(problems: readonly Problem[]): BridgeError;
}

// What comes with text from a web page, a chat or a Japanese keyboard, and gives errors that do not name it.
const SLIPS = [
  [/^ *([^\s#]+:|-)?[\u00a0\u3000]/, "This line has a no-break or full-width space. Type a plain one."],
  [/^```/, "This line is a Markdown fence. Delete it, and the one that closes it."],
] as const;

function slipsIn(path: string, text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  return SLIPS.flatMap(([pattern, advice]) => {
    const index = lines.findIndex((line) => pattern.test(line));
    return index < 0 ? [] : `${path}:${index + 1}: ${advice}`;
  });
}

/** Reads a YAML file that a person wrote. Undefined when there is no such file. */
export function readYamlFile(
  path: string,
  invalid: (problems: string[]) => BridgeError,
  parse = parseYaml,
): YamlFile | undefined {
  const file = readWholeFile(path, MAX_FILE_BYTES);
  if (!file.ok && file.missing) return undefined;
  if (!file.ok) throw invalid([`${path} cannot be read: ${file.reason}.`]);
  const decoded = decodeText(file.bytes);
  if (!decoded.ok) throw invalid([`${path} cannot be read: ${decoded.reason}. Save it as UTF-8.`]);

  const { value, errors, lineOf } = parse(decoded.text);
  const refuse = <T>(problems: readonly T[], locate: (problem: T) => (typeof errors)[number]): BridgeError => {
    const listed = problems.slice(0, MAX_LISTED).map(locate);
    const lines = listed.sort((a, b) => a.line - b.line).map(({ line, text }) => `${path}:${line}: ${text}`);
    const more = problems.length > MAX_LISTED ? [`${path} has ${problems.length - MAX_LISTED} more problems.`] : [];
    return invalid([...lines, ...slipsIn(path, decoded.text), ...more]);
  };
  if (errors.length > 0) throw refuse(errors, (error) => error);
  return {
    value,
    bytes: file.bytes,
    lineOf,
    refuse: (problems) => refuse(problems, ({ path, text }) => ({ line: lineOf(path), text })),
  };
}
