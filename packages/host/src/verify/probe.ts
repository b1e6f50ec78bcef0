import { writeFileSync } from "node:fs";
import { type Check, fail, groupBy, pass } from "@hermes-action/base";
import {
  asModelSection,
  type Choice,
  hermesConfigPath,
  inScratchHome,
  profileHome,
  readEnvFile,
} from "@hermes-action/runtime/home";
import { chainOf } from "../desired/models.js";
import type { DesiredState } from "../desired/state.js";
import { type Machine, withScratch } from "../machine/machine.js";
import { outputTail, type Ran } from "../machine/run.js";
import { MASK } from "../resources/resource.js";
import { loginStep } from "./logins.js";

const QUESTION = [
  "-Q",
  "--toolsets=no_mcp",
  "--max-turns=1",
  "--query=This is a connection check. Answer with the word OK.",
];
// In each new home, Hermes would fetch its scanner of commands again.
const NO_DOWNLOADS = { tirith_enabled: false };
const REMARKS = /^(Warning: |session_id: |\W*tirith ).*$/gm;
// What Hermes prints, with exit code 0, when the model has said nothing.
const NO_ANSWER = /^(\(empty\)|\W*No reply:.*)?$/s;

/** Without the fallback chain, since the next model would answer for one that is down. */
function ask(machine: Machine, profile: string, choice: Choice, key: string | undefined): Promise<Ran> {
  const { provider, name } = choice;
  const chat = ["chat", `--provider=${provider}`, `--model=${name}`, ...QUESTION];
  // A login cannot be copied: its refresh token works once.
  if (provider !== "custom" && !(key && choice.key)) return machine.hermes(profile, [...chat, "--ignore-user-config"]);
  return withScratch((HERMES_HOME) => {
    writeFileSync(
      hermesConfigPath(HERMES_HOME),
      JSON.stringify({ model: asModelSection(choice), security: NO_DOWNLOADS }),
    );
    const secret = choice.key && { [choice.key.variable]: key };
    return inScratchHome(HERMES_HOME, (env) => machine.hermes("default", chat, { env: { ...env, ...secret } }));
  });
}

/** Makes one short call with this key, and returns what Hermes said in place of an answer. */
export async function whyNoAnswer(
  machine: Machine,
  profile: string,
  choice: Choice,
  key?: string,
): Promise<string | undefined> {
  const { code, stdout, output } = await ask(machine, profile, choice, key);
  if (code === 0 && !NO_ANSWER.test(stdout.replace(REMARKS, "").trim())) return undefined;
  return outputTail({ output: (key ? output.replaceAll(key, MASK) : output).replace(REMARKS, "") });
}

const keyFor = ({ root }: Machine, profile: string, { key }: Choice): string | undefined =>
  key && readEnvFile(profileHome(root, profile)).get(key.variable)?.value;

const trialOf = (profile: string, choice: Choice, key: string | undefined): string =>
  JSON.stringify([choice, choice.needsLogin ? profile : key]);

/** What Hermes says of a model that does not answer. `calls` are those that have been made, and are not repeated. */
export function faultOfModel(
  machine: Machine,
  profile: string,
  choice: Choice,
  calls: Map<string, Promise<string | undefined>>,
): Promise<string | undefined> {
  const key = keyFor(machine, profile, choice);
  const call = calls.get(trialOf(profile, choice, key)) ?? whyNoAnswer(machine, profile, choice, key);
  calls.set(trialOf(profile, choice, key), call);
  return call;
}

/** One short call for each fallback; profiles that share a model and its key share the call. */
export async function probeFallbacks(desired: DesiredState, profiles: readonly string[]): Promise<Check[]> {
  const { machine } = desired;
  const all = profiles.flatMap((profile) =>
    (chainOf(desired, profile).fallbacks ?? []).map((choice) => ({
      profile,
      choice,
      key: keyFor(machine, profile, choice),
    })),
  );
  const checks: Check[] = [];
  for (const trials of groupBy(all, ({ profile, choice, key }) => trialOf(profile, choice, key)).values()) {
    const [{ profile, choice, key }] = trials;
    const users = trials.map((trial) => trial.profile);
    const id = `probe:${choice.name}${checks.some((check) => check.id === `probe:${choice.name}`) ? `:${profile}` : ""}`;
    const said = await whyNoAnswer(machine, profile, choice, key);
    const fix = key
      ? `Check the model's name, and the key ${choice.key?.secret} and its credit.`
      : loginStep(desired, profile, choice);
    checks.push(
      said === undefined
        ? pass(id, `It answers, for ${users.join(", ")}.`)
        : fail(id, `It would not answer for ${users.join(", ")}. Hermes said: ${said}\n${fix}`),
    );
  }
  return checks;
}
