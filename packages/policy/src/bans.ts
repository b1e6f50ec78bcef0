import { BridgeError, type Env } from "@hermes-action/base";

interface Family {
  /** Provider ids. Each also covers itself with a suffix, such as `kimi-coding-cn`. */
  providers: readonly string[];
  /** Words that mark the family's models, wherever an aggregator puts them in a name. */
  models: RegExp;
  /** Where its API lives, subdomains included. */
  domains: readonly string[];
}

const word = (alternatives: string): RegExp => new RegExp(`(?<![a-z])(${alternatives})(?![a-z])`);

const FAMILIES: readonly Family[] = [
  { providers: ["deepseek", "deep-seek"], models: /deep-?seek/, domains: ["deepseek.com"] },
  {
    providers: ["kimi", "moonshot", "moonshotai"],
    models: word("kimi|moonshot(ai)?"),
    domains: ["moonshot.ai", "moonshot.cn", "kimi.com"],
  },
  {
    providers: ["zai", "z-ai", "z.ai", "glm", "zhipu", "zhipuai"],
    models: word("(chat)?glm|z[-.]?ai|zhipu(ai)?"),
    domains: ["z.ai", "bigmodel.cn"],
  },
  { providers: ["minimax", "mini-max"], models: /mini-?max/, domains: ["minimax.io", "minimaxi.com", "minimax.chat"] },
  { providers: ["xiaomi", "mimo"], models: word("xiaomi(mimo)?|mimo"), domains: ["xiaomimimo.com"] },
  {
    providers: ["qwen", "alibaba", "aliyun", "dashscope"],
    models: word("(code)?qwen|qwq|qvq|alibaba|tongyi"),
    domains: ["aliyuncs.com", "qwen.ai"],
  },
  { providers: ["stepfun", "step"], models: /stepfun|(^|[/:])step-?\d/, domains: ["stepfun.ai", "stepfun.com"] },
  {
    providers: ["tencent", "tencentmaas", "tokenhub", "tokenplan", "hunyuan"],
    models: word("tencent|hunyuan"),
    domains: ["tencent.com", "tencentmaas.com"],
  },
];

const normalise = (name: string): string => name.trim().toLowerCase().replaceAll("_", "-");

function isProviderOf(family: Family, name: string): boolean {
  return family.providers.some((id) => name === id || name.startsWith(`${id}-`));
}

const familyOf = (entry: string): Family | undefined => FAMILIES.find(({ providers }) => providers.includes(entry));

function covers(entry: string, name: string): boolean {
  const segments = name.split(/[/:]/);
  const family = familyOf(entry);
  if (!family) return name === entry || segments.includes(entry);
  return family.models.test(name) || segments.some((segment) => isProviderOf(family, segment));
}

/** The entry that bans a provider or a model. */
export function banOnName(name: string, banned: readonly string[]): string | undefined {
  return banned.find((entry) => covers(normalise(entry), normalise(name)));
}

/** The entry that bans the provider behind a variable such as GLM_API_KEY. */
export function banOnKey(variable: string, banned: readonly string[]): string | undefined {
  const provider = /^(.+)-api-key$/.exec(normalise(variable))?.[1];
  return provider && banOnName(provider, banned);
}

/** The entry that bans the provider at an address. */
export function banOnUrl(url: string, banned: readonly string[]): string | undefined {
  const host = `.${new URL(url).hostname.replace(/\.$/, "")}`;
  const domainsOf = (entry: string): readonly string[] => familyOf(entry)?.domains ?? [entry];
  return banned.find((entry) => domainsOf(normalise(entry)).some((domain) => host.endsWith(`.${domain}`)));
}

export function assertNotBanned(
  choice: { provider?: string; model?: string },
  banned: readonly string[],
  env: Env = {},
): void {
  for (const kind of ["provider", "model"] as const) {
    // Without a flag, Hermes takes its choice from the environment.
    const name = choice[kind] ?? env[`HERMES_INFERENCE_${kind.toUpperCase()}`];
    const entry = name && banOnName(name, banned);
    if (entry) {
      throw new BridgeError(
        "banned_provider",
        `The ${kind} "${name}" is banned by the entry "${entry}" in policy.banned_providers.`,
        `Choose another ${kind}.`,
      );
    }
  }
}
