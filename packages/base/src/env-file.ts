/** One NAME=value with its line end, as python-dotenv reads it, and so Hermes. A quoted value may span lines. */
export const ENV_ASSIGNMENT =
  /^\ufeff?[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=(?:[ \t]*'((?:\\[\s\S]|[^'\\])*)'|[ \t]*"((?:\\[\s\S]|[^"\\])*)"|([^\r\n]*))[^\r\n]*(?:\r?\n|$)/gm;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

export interface EnvVariable {
  value: string;
  line: number;
}

/** Reads a .env file. Of two lines with one name, the last counts. */
export function parseEnvFile(text: string): Map<string, EnvVariable> {
  const variables = new Map<string, EnvVariable>();
  let [line, counted] = [1, 0];
  for (const { 1: name = "", 2: single, 3: double, 4: bare = "", index } of text.matchAll(ENV_ASSIGNMENT)) {
    line += text.slice(counted, index).split("\n").length - 1;
    counted = index;
    const value =
      single?.replace(/\\([\\'])/g, "$1") ??
      double?.replace(/\\([\\'"nrt])/g, (_, character: string) => ESCAPES[character] ?? character) ??
      bare.replace(/\s#.*/, "").trim();
    variables.set(name, { value, line });
  }
  return variables;
}
