// Starts a server that the catalogue does not have, and asks which of its tools only read.
import { multiselect } from "@clack/prompts";
import { BridgeError, invalidRequest, messageOf, suggest } from "@hermes-action/base";
import { type ChosenServer, connectionTo, type SurveyedTool, surveyTools } from "@hermes-action/host";
import { listToolsOnHttp } from "@hermes-action/mcp-http/client";
import { listToolsOnStdio } from "@hermes-action/mcp-stdio/client";
import { clipLine } from "@hermes-action/policy/tools";
import { hasPerson } from "../terminal/confirm.js";
import { printNotice } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { assumeScreenSize } from "../terminal/prompts.js";

const namesOf = (tools: readonly SurveyedTool[]): string[] => tools.map(({ name }) => clipLine(name, 200));

async function survey(name: string, { host, entry }: ChosenServer, signal: AbortSignal): Promise<SurveyedTool[]> {
  const { connection, secrets } = connectionTo(host, entry, process.env);
  const progress = startProgress(`Starting ${name}`);
  try {
    const listing = "url" in connection ? listToolsOnHttp(connection, signal) : listToolsOnStdio(connection, signal);
    return surveyTools(host, name, await listing);
  } catch (error) {
    const cause = secrets.reduce((text, secret) => text.replaceAll(secret, "********"), messageOf(error));
    throw new BridgeError(
      "host_failed",
      `${name} did not list its tools: ${clipLine(cause, 400)}`,
      "Nothing has changed. If only Hermes can reach it, add --no-start and name its tools with --reads.",
    );
  } finally {
    progress.stop();
  }
}

function checked(stated: readonly string[], tools: readonly SurveyedTool[]): string[] {
  return stated.filter((name) => {
    const tool = tools.find((one) => one.name === name);
    if (!tool) throw invalidRequest(`The server has no tool "${name}".`, suggest(name, namesOf(tools)));
    if (tool.settled === "act")
      throw invalidRequest(`"${name}" is known to act.`, "Leave it out. An allow gate lets it act without a yes.");
    return !tool.settled;
  });
}

/** `stated` is the answer, if it was given beforehand. */
export async function chooseReads(
  name: string,
  chosen: ChosenServer,
  stated: readonly string[] | undefined,
  signal: AbortSignal,
): Promise<string[]> {
  const tools = await survey(name, chosen, signal);
  if (stated) return checked(stated, tools);
  const open = tools.filter(({ settled }) => !settled);
  if (open.length === 0) return [];
  const suggested = namesOf(open.filter(({ isSuggested }) => isSuggested));
  if (!hasPerson())
    throw new BridgeError(
      "confirmation_required",
      `There is no terminal to ask which of these only read: ${namesOf(open).join(", ")}.`,
      `Name them with --reads, such as: --reads ${suggested.join(",") || "none"}`,
    );
  for (const effect of ["read", "act"]) {
    const known = namesOf(tools.filter(({ settled }) => settled === effect));
    if (known.length > 0) printNotice(`Known to ${effect}: ${known.join(", ")}`);
  }
  assumeScreenSize();
  const answer = await multiselect({
    message: "Which tools only read? They run without a yes, in plans too. Every other one will need a yes.",
    options: open.map((tool) => ({ value: tool.name, hint: clipLine(tool.description ?? "", 100) })),
    initialValues: suggested,
    required: false,
    output: process.stderr,
    signal,
  });
  if (typeof answer === "symbol") throw new BridgeError("cancelled", "It was cancelled.", "Nothing has changed.");
  return answer;
}
