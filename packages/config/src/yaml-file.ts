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

/** Web pages and Japanese keyboards produce spaces that look like YAML's, and are not. */
function oddSpace(path: string, text: string): string[] {
  const line = text.split(/\r\n?|\n/).findIndex((content) => /^ *([^\s#]+:|-)?[\u00a0\u3000]/.test(content));
  return line < 0 ? [] : [`${path}:${line + 1}: This line has a no-break or full-width space. Type a plain one.`];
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
    return invalid([...lines, ...oddSpace(path, decoded.text), ...more]);
  };
  if (errors.length > 0) throw refuse(errors, (error) => error);
  return {
    value,
    bytes: file.bytes,
    lineOf,
    refuse: (problems) => refuse(problems, ({ path, text }) => ({ line: lineOf(path), text })),
  };
}
