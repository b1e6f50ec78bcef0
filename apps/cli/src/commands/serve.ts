import { once } from "node:events";
import { BridgeError } from "@hermes-action/base";
import { startHttpServer } from "@hermes-action/mcp-http";
import { wholeNumber } from "../arguments/request.js";
import type { Handler } from "../catalogue.js";
import { printNotice, printWarning } from "../terminal/output.js";
import { exitSoon, untilSignalled } from "../terminal/signals.js";

export const serve: Handler = (args) =>
  untilSignalled(async (signal) => {
    const port = wholeNumber(args.text("port")) ?? 8765;
    if (!(port <= 65_535))
      throw new BridgeError("invalid_request", "--port must be a number from 0 to 65535.", "0 takes any free port.");
    const server = await startHttpServer({
      cwd: process.cwd(),
      env: process.env,
      configPath: args.text("config"),
      listen: args.text("listen") ?? "127.0.0.1",
      port,
      allowTailnet: args.flag("allow-tailnet") ?? false,
      tokenNames: args.groups("token-env").flat(),
    });
    for (const { name, principal } of server.principals) printNotice(`${name} is ${principal}`);
    if (server.principals.length === 0)
      printWarning("There is no token, so any user of this machine can connect. Add --token-env NAME.");
    printNotice(`Listening on ${server.url}`);
    if (!signal.aborted) await once(signal, "abort");
    await server.close();
    exitSoon();
    return 0;
  });
