import { serveStdio } from "@hermes-action/mcp-stdio";
import type { Handler } from "../catalogue.js";
import { exitSoon, untilSignalled } from "../terminal/signals.js";

export const mcp: Handler = async (args) => {
  await untilSignalled((signal) =>
    serveStdio({ cwd: process.cwd(), env: process.env, configPath: args.text("config") }, signal),
  );
  exitSoon();
  return 0;
};
