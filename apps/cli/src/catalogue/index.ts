import { AGENT_COMMANDS } from "./agents.js";
import type { Command } from "./command.js";
import { HOST_COMMANDS } from "./host.js";
import { OPERATIONS_COMMANDS } from "./operations.js";
import { PIPELINE_COMMANDS } from "./pipelines.js";
import { REQUEST_COMMANDS } from "./requests.js";
import { SET_UP_COMMANDS } from "./set-up.js";

/** In the order of the help. */
export const COMMANDS: readonly Command[] = [
  REQUEST_COMMANDS,
  PIPELINE_COMMANDS,
  AGENT_COMMANDS,
  HOST_COMMANDS,
  OPERATIONS_COMMANDS,
  SET_UP_COMMANDS,
].flat();
