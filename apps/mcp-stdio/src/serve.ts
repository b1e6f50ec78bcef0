import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { limitLines } from "./limit-lines.js";

const INVALID_REQUEST = -32600;
// Claude Code kills a server about half a second after its signal.
const PATIENCE_ON_SIGNAL_MS = 250;
// Long enough to accept what a script piped in before it closed our input.
const PATIENCE_ON_END_MS = 20_000;

interface Connection {
  connect(transport: StdioServerTransport): Promise<void>;
  close(patienceMs: number): Promise<void>;
}

/** Serves one client until it closes our input or the signal aborts. */
export async function serve(connection: Connection, signal: AbortSignal): Promise<void> {
  const lines = limitLines(({ id, reason }) => {
    void transport.send({ jsonrpc: "2.0", id, error: { code: INVALID_REQUEST, message: `The message ${reason}.` } });
  });
  const transport = new StdioServerTransport(process.stdin.pipe(lines));
  // Each reply that finds the pipe full waits with a listener of its own.
  process.stdout.setMaxListeners(0);
  const signalled = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
  const ended = new Promise<void>((resolve) => {
    lines.once("end", resolve);
    process.stdin.once("error", resolve);
    process.stdout.once("error", resolve);
    transport.onclose = resolve;
  });
  await connection.connect(transport);
  await Promise.race([
    ended.then(() => connection.close(PATIENCE_ON_END_MS)),
    signalled.then(() => connection.close(PATIENCE_ON_SIGNAL_MS)),
  ]);
  process.stdin.destroy();
}
