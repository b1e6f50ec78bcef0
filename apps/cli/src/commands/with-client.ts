import { Client } from "@hermes-action/core/internal";
import { inFlagTerms } from "../arguments/flag-terms.js";
import type { Arguments } from "../arguments/parse.js";

export async function withClient<T>(args: Arguments, work: (client: Client) => Promise<T>): Promise<T> {
  const client = new Client({ role: "operator", via: "cli" }, { configPath: args.text("config") });
  return work(client)
    .catch(inFlagTerms)
    .finally(() => client.close());
}
