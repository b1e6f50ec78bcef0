import { AGENT_COMMANDS } from "./catalogue/agents.js";
import type { Command } from "./catalogue/command.js";
import { OPERATIONS_COMMANDS } from "./catalogue/operations.js";
import { PIPELINE_COMMANDS } from "./catalogue/pipelines.js";
import { REQUEST_COMMANDS } from "./catalogue/requests.js";
import { SET_UP_COMMANDS } from "./catalogue/set-up.js";

export type { Command, Handler } from "./catalogue/command.js";

/** In the order of the help. */
export const COMMANDS: readonly Command[] = [
  REQUEST_COMMANDS,
  PIPELINE_COMMANDS,
  AGENT_COMMANDS,
  OPERATIONS_COMMANDS,
  SET_UP_COMMANDS,
].flat();
