import { botTokenOf, profileHome } from "@hermes-action/runtime/home";
import { ONE_POLLER } from "../manifest/rules.js";
import type { DesiredState } from "./state.js";

/** Whoever polls Telegram with a token. */
export interface Poller {
  who: string;
  token: string;
  /** `file:line`. */
  place: string;
}

export function pollerOf(root: string, profile: string): Poller | undefined {
  const found = botTokenOf(profileHome(root, profile));
  return found && { who: `the profile ${profile}`, ...found };
}

export function approvalsPoller({ host, machine, stored, secretsFile }: DesiredState): Poller | undefined {
  const name = host.config.telegram?.token_env;
  const token = name && (stored[name] || machine.env[name])?.trim();
  return token ? { who: "the approvals bot", token, place: secretsFile } : undefined;
}

/** One sentence for each poller whose token an earlier one has. */
export function sharedTokens(pollers: readonly Poller[], matters: (poller: Poller) => boolean = () => true): string[] {
  return pollers.flatMap((poller) => {
    const first = pollers.find(({ token }) => token === poller.token) ?? poller;
    if (first === poller || !(matters(first) || matters(poller))) return [];
    return `${poller.place}: ${poller.who} has the same bot token as ${first.who} (${first.place}). ${ONE_POLLER}`;
  });
}
