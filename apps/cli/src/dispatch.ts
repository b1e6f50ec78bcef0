import { toBridgeError } from "@hermes-action/base";
import { parseArguments } from "./arguments/parse.js";
import { GATE } from "./catalogue/gate.js";
import { faultReason, isHookCall, printDecision } from "./commands/gate-decision.js";
import { printError, printJson } from "./terminal/output.js";

/** Runs one command line and returns its exit code. */
export async function dispatch(argv: readonly string[]): Promise<number> {
  try {
    // Hermes waits for its hook before every tool call, so that needs neither the other commands nor their help.
    if (isHookCall(argv)) return await (await import("./commands/gate.js")).gate(parseArguments(GATE, argv.slice(1)));
    const { MCP, RUN } = await import("./catalogue/frequent.js");
    const frequent = [RUN, MCP].find(({ name }) => name === argv[0]);
    const args = frequent && parseArguments(frequent, argv.slice(1));
    if (args && !args.flag("help")) return await (await frequent.load())(args);
    return await (await import("./program.js")).runProgram(argv);
  } catch (thrown) {
    const error = toBridgeError(thrown);
    if (isHookCall(argv)) {
      printDecision(faultReason(error));
      return 0;
    }
    // Read from the raw words, since the refusal may be that they could not be parsed.
    const options = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
    if (options.includes("--json")) printJson({ ok: false, exitCode: error.exitCode, error });
    printError(error);
    return error.exitCode;
  }
}
