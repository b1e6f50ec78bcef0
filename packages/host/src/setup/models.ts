// Which model, and whether its key works.
import { invalidRequest, suggest } from "@hermes-action/base";
import { checkYaml } from "@hermes-action/config";
import { choiceOf, DEFAULT_PROFILE, KNOWN_PROVIDERS, providerId } from "@hermes-action/runtime/home";
import { modelId } from "../desired/models.js";
import { banOnSetting } from "../manifest/banned.js";
import { type Model, model as modelSchema } from "../manifest/schema.js";
import { whyNoAnswer } from "../verify/probe.js";
import type { Interview } from "./interview.js";
import type { Offer } from "./template.js";

const OTHER = "other";
const FORMS = "PROVIDER/MODEL, or the URL of an OpenAI-style API and the model's name";

function parsed(typed: string, offered: readonly Model[]): Model {
  const [, url, atUrl] = /^(https?:\S+)\s+(\S+)$/.exec(typed) ?? [];
  const [, provider, name] = /^([\w.-]+)\/(\S+)$/.exec(typed) ?? [];
  const checked = checkYaml(modelSchema, url ? { provider: "custom", name: atUrl, base_url: url } : { provider, name });
  const found = offered.find((model) => [model.name, modelId(model)].includes(typed)) ?? (checked.ok && checked.value);
  if (!found)
    throw invalidRequest("That names no model.", `Give ${offered.map(({ name }) => name).join(", ")}, ${FORMS}.`);
  return found;
}

function assertUsable(model: Model, banned: readonly string[]): Model {
  const entry = Object.values(model).find((value) => banOnSetting(value, banned));
  if (entry) throw invalidRequest("That model is banned by policy.banned_providers.", "Choose another.");
  if (model.provider === "custom" && !model.base_url)
    throw invalidRequest("A custom model needs a base_url.", `Give ${FORMS}.`);
  if (/\/\/[^/]*@|\?/.test(model.base_url ?? ""))
    throw invalidRequest("That URL may hold a secret.", "Leave out its password and query. The key is asked for next.");
  if (!KNOWN_PROVIDERS.includes(providerId(model.provider)) && !model.key_env)
    throw invalidRequest("That provider is not known.", suggest(model.provider, KNOWN_PROVIDERS));
  return model;
}

/** Asks for the model's key, and makes one short call with it. One that needs a login gets that after the apply. */
export async function askForKey(interview: Interview, model: Model): Promise<Model> {
  const { machine, dialogue, progress } = interview;
  const mayHaveKey = model.provider === "custom" && !model.key_env;
  // Named after its address, so that one server's key is never sent to another.
  const address = (model.base_url ?? "").replace(/^\w+:\/\/|[/?#].*/g, "");
  const keyed = mayHaveKey ? { ...model, key_env: `MODEL_KEY_${address.toUpperCase().replace(/\W/g, "_")}` } : model;
  const name = choiceOf(keyed, machine.release).key?.secret;
  if (!name) return model;
  const id = JSON.stringify(model);
  const check = async (key: string, isNew: boolean): Promise<void> => {
    if (!isNew && progress.tried.includes(id)) return;
    const trial = whyNoAnswer(machine, DEFAULT_PROFILE, choiceOf(key ? keyed : model, machine.release), key);
    const said = await dialogue.during(`Trying ${model.name}`, trial);
    const hint = `Check ${name} and its credit. If the model's name is wrong, run the set-up again and change it.`;
    if (said) throw invalidRequest(`${model.name} does not answer. Hermes said: ${said}`, hint);
    progress.tried = [...new Set([...progress.tried, id])];
  };
  const isKeyless = mayHaveKey && progress.tried.includes(id) && !interview.stored(name);
  if (isKeyless && dialogue.ask && !interview.isReviewing) return model;
  const key = await interview.secret({ name, message: `The API key for ${model.name}`, isOptional: mayHaveKey, check });
  interview.save();
  return key ? keyed : model;
}

export async function askForModel(interview: Interview, { models, banned }: Offer): Promise<Model> {
  const { config, machine, answers, dialogue } = interview;
  const offered = [...models, ...(typeof answers.model === "object" ? [answers.model] : [])];
  const options = [...new Map(offered.map((model) => [modelId(model), model]))].map(([value, model]) => ({
    value,
    label: model.name,
    hint: choiceOf(model, machine.release).needsLogin ? "by subscription, with a login" : "metered, with an API key",
  }));
  const initial = typeof answers.model === "object" ? modelId(answers.model) : options[0]?.value;
  const choices = [...options, { value: OTHER, label: "Another" }];
  const question = { kind: "one" as const, message: "Which model?", options: choices, initial };
  const allBanned = [...banned, ...config.policy.banned_providers];
  const model = await interview.answer("model", question, async (given) => {
    const typed =
      given === OTHER ? String(await dialogue.ask?.({ kind: "text", key: "model", message: FORMS })).trim() : given;
    return assertUsable(typeof typed === "string" ? parsed(typed, offered.toReversed()) : typed, allBanned);
  });
  return askForKey(interview, model);
}
