import { type Env, findProgram, parseJsonObject } from "@hermes-action/base";
import { run } from "./run.js";
import { addressesOf } from "./tailscale.js";

const TIMEOUT_MS = 5000;

/** The HTTPS address at which Tailscale Serve offers a loopback port, if it does. */
export async function tailnetOrigin(env: Env, port: number): Promise<string | undefined> {
  const program = findProgram("tailscale", env);
  // Without these, Tailscale's Mac app opens its window instead of answering.
  const options = { env: { ...env, TAILSCALE_BE_CLI: "1", TERM: "dumb" }, timeoutMs: TIMEOUT_MS };
  const ran = program && (await run(program, ["serve", "status", "--json"], options));
  const config = (ran && parseJsonObject(ran.stdout)) || {};
  const [address] = addressesOf(config, new RegExp(`^http://(127\\.0\\.0\\.1|localhost):${port}/?$`));
  return address && new URL(`https://${address}`).origin;
}
