import { BridgeError, type Env } from "@hermes-action/base";

interface Family {
  /** Provider ids. Each also covers itself with a suffix, such as `kimi-coding-cn`. */
  providers: readonly string[];
  /** Words that mark the family's models, wherever an aggregator puts them in a name. */
  models: RegExp;
}

const word = (alternatives: string): RegExp => new RegExp(`(?<![a-z])(${alternatives})(?![a-z])`);

const FAMILIES: readonly Family[] = [
  { providers: ["deepseek", "deep-seek"], models: /deep-?seek/ },
  { providers: ["kimi", "moonshot", "moonshotai"], models: word("kimi|moonshot(ai)?") },
  { providers: ["zai", "z-ai", "z.ai", "glm", "zhipu", "zhipuai"], models: word("(chat)?glm|z[-.]?ai|zhipu(ai)?") },
  { providers: ["minimax", "mini-max"], models: /mini-?max/ },
  { providers: ["xiaomi", "mimo"], models: word("xiaomi(mimo)?|mimo") },
  { providers: ["qwen", "alibaba", "aliyun", "dashscope"], models: word("(code)?qwen|qwq|qvq|alibaba|tongyi") },
  { providers: ["stepfun", "step"], models: /stepfun|(^|[/:])step-?\d/ },
  { providers: ["tencent", "tencentmaas", "tokenhub", "hunyuan"], models: word("tencent|hunyuan") },
];

const normalise = (name: string): string => name.trim().toLowerCase().replaceAll("_", "-");

function isProviderOf(family: Family, name: string): boolean {
  return family.providers.some((id) => name === id || name.startsWith(`${id}-`));
}

function covers(entry: string, name: string): boolean {
  const segments = name.split(/[/:]/);
  const family = FAMILIES.find(({ providers }) => providers.includes(entry));
  if (!family) return name === entry || segments.includes(entry);
  return family.models.test(name) || segments.some((segment) => isProviderOf(family, segment));
}

export function assertNotBanned(
  choice: { provider?: string; model?: string },
  banned: readonly string[],
  env: Env = {},
): void {
  for (const kind of ["provider", "model"] as const) {
    // Without a flag, Hermes takes its choice from the environment.
    const name = choice[kind] ?? env[`HERMES_INFERENCE_${kind.toUpperCase()}`];
    const entry = name && banned.find((candidate) => covers(normalise(candidate), normalise(name)));
    if (entry) {
      throw new BridgeError(
        "banned_provider",
        `The ${kind} "${name}" is banned by the entry "${entry}" in policy.banned_providers.`,
        `Choose another ${kind}.`,
      );
    }
  }
}
