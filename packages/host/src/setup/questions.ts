// The questions, in their order.
import { accessSync, constants, realpathSync } from "node:fs";
import { compact, findRepositoryRoot, invalidRequest, isInside, machineTimeZone } from "@hermes-action/base";
import { isDirectory, tryHermesConfig, valueAt } from "@hermes-action/runtime/home";
import { modelId } from "../desired/models.js";
import { portFault } from "../resources/services.js";
import { APPROVALS_TOKEN, askForBots } from "./bots.js";
import type { Choices } from "./compose.js";
import type { Interview } from "./interview.js";
import { askForModel } from "./models.js";
import { askForServices, assertAmong } from "./services.js";
import type { Offer } from "./template.js";

const PORTS_TRIED = 20;

function usableDirectory(interview: Interview, typed: string): string {
  const path = interview.pathOf(typed);
  if (!isDirectory(path)) throw invalidRequest(`${path} is no directory.`, "Give one that is on this machine.");
  try {
    accessSync(path, constants.R_OK | constants.W_OK);
    return path;
  } catch {
    throw invalidRequest(
      `${path} cannot be read and written.`,
      "Check its permissions. On macOS, allow Full Disk Access.",
    );
  }
}

/** Every profile may read and write there without a yes. */
function usableVault(interview: Interview, typed: string): string {
  const path = usableDirectory(interview, typed);
  if (!isInside(realpathSync(path), realpathSync(interview.machine.home))) return path;
  throw invalidRequest(`${path} holds your whole home directory.`, "Give the folder that has only your notes.");
}

async function usableRepository(interview: Interview, typed: string): Promise<string> {
  const path = usableDirectory(interview, typed);
  if (!findRepositoryRoot(path)) throw invalidRequest(`${path} is in no git repository.`, "Clone yours there first.");
  if ((await interview.machine.tool("git", ["-C", path, "remote", "get-url", "origin"])).code === 0) return path;
  throw invalidRequest(
    `git finds no remote origin in ${path}, and a pull request needs one.`,
    "Add it with `git remote add origin URL`.",
  );
}

async function askForPlace(interview: Interview): Promise<Pick<Choices, "language" | "timezone" | "vault">> {
  const { answers, config, machine } = interview;
  const options = [
    { value: "en", label: "English" },
    { value: "ja", label: "日本語" },
  ];
  const spoken = answers.language ?? config.language ?? (machine.env.LANG?.startsWith("ja") ? "ja" : "en");
  const language = await interview.answer(
    "language",
    { kind: "one", message: "In which language should the bot speak?", options, initial: spoken },
    (given) => given,
  );
  const zone = answers.timezone ?? config.timezone ?? machineTimeZone();
  const timezone = await interview.answer(
    "timezone",
    { kind: "text", message: "Your time zone?", initial: zone },
    (given) => given,
  );
  const message = "The folder of your Obsidian vault? Leave it empty if you have none";
  const vault = await interview.answer(
    "vault",
    { kind: "text", message, initial: answers.vault ?? config.vault?.path ?? "" },
    (typed) => typed && usableVault(interview, typed),
  );
  return { language, timezone, vault: vault || undefined };
}

async function askForProfiles(interview: Interview, offer: Offer): Promise<Pick<Choices, "profiles" | "repository">> {
  const { answers } = interview;
  const [lead, names] = [offer.lead.profile, offer.profiles.map(({ name }) => name)];
  const options = offer.profiles.map(({ name, about }) => ({ value: name, label: name, hint: about }));
  const question = {
    message: `Who should work beside ${lead}? They need no bot`,
    options,
    initial: answers.profiles ?? [],
  };
  const others = await interview.answer("profiles", { kind: "many", ...question }, (given) => {
    assertAmong(given, [lead, ...names], "profile");
    return names.filter((name) => given.includes(name));
  });
  const profiles = [lead, ...others];
  const coders = offer.coders.filter((name) => profiles.includes(name));
  if (coders.length === 0) return { profiles };
  const message = `In which git repository should ${coders.join(" and ")} work?`;
  const repository = await interview.answer(
    "repository",
    { kind: "text", message, initial: answers.repository },
    (typed) => usableRepository(interview, typed),
  );
  return { profiles, repository };
}

/** Once chosen it stays, since from then on our own server has it. */
async function choosePort(interview: Interview, usual: number): Promise<number> {
  let port = interview.answers.port ?? usual;
  if (interview.answers.port === undefined) while (port < usual + PORTS_TRIED && (await portFault(port))) port++;
  interview.save({ port });
  return port;
}

export async function askAll(interview: Interview, offer: Offer): Promise<Choices & { chatBot: string }> {
  const { answers, config, machine } = interview;
  const place = await askForPlace(interview);
  const model = await askForModel(interview, offer);
  const team = await askForProfiles(interview, offer);
  const others = offer.models.slice(1).filter((other) => modelId(other) !== modelId(model));
  const services = await askForServices(interview, team.profiles, others);
  const { owner, chatBot } = await askForBots(interview, offer.lead);
  const telegram = compact({
    token_env: config.telegram?.token_env ?? APPROVALS_TOKEN,
    chat_id: owner,
    approvers: [owner],
    api_root: answers.telegram_api,
  });
  const rootHasModel = Boolean(valueAt(tryHermesConfig(machine.root), ["model"]));
  const port = await choosePort(interview, offer.port);
  return { ...place, model, ...team, ...services, owner, chatBot, telegram, port, rootHasModel };
}
