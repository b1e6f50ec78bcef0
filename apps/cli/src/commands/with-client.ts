import { invalidRequest } from "@hermes-action/base";
import { Client, type ClientOptions, type Input, type MethodName, type Output } from "@hermes-action/core/internal";
import { inFlagTerms } from "../arguments/flag-terms.js";
import type { Arguments } from "../arguments/parse.js";

type Work<T> = (client: Client) => Promise<T>;

/** Only a flag or the environment names the host. No config can, so a cloned repository cannot lead a token elsewhere. */
export function hostUrl(args: Arguments): string | undefined {
  return args.text("url") ?? (process.env.HERMES_ACTION_URL?.trim() || undefined);
}

/** Where a yes at this terminal comes from. */
export const channelOf = (args: Arguments): Client["channel"] => (hostUrl(args) === undefined ? "local" : "remote");

function using<T>(options: ClientOptions, work: Work<T>): Promise<T> {
  const client = new Client({ role: "operator", via: "cli" }, options);
  return work(client)
    .catch(inFlagTerms)
    .finally(() => client.close());
}

/** For a command that is about this machine, wherever the host is. */
export async function withLocalClient<T>(args: Arguments, work: Work<T>): Promise<T> {
  return using({ configPath: args.text("config") }, work);
}

export async function withClient<T>(args: Arguments, work: Work<T>): Promise<T> {
  const url = hostUrl(args);
  if (url === undefined) return withLocalClient(args, work);
  if (args.text("config") !== undefined)
    throw invalidRequest(
      "--config has no say on another host, which has its own.",
      "Leave it out, or --url and HERMES_ACTION_URL.",
    );
  return using({ url, token: process.env.HERMES_ACTION_TOKEN?.trim() || undefined }, work);
}

/** For a command that makes one call. */
export function callOnce<Name extends MethodName>(
  args: Arguments,
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  return withClient(args, (client) => client.call(name, input));
}
