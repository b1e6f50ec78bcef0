import { type Listener, runningServers } from "@hermes-action/access";
import { BridgeError, invalidRequest, isLoopbackHost, unlessFaulty, visibleLine } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import { tailnetOrigin } from "@hermes-action/host";
import { isInsideHermes } from "@hermes-action/policy";
import { renderUnicodeCompact } from "uqr";
import type { Arguments, Handler } from "../arguments/parse.js";
import { assertPerson } from "../terminal/confirm.js";
import { hasScreen, printNotice, printReport } from "../terminal/output.js";
import { formatTime } from "../terminal/table.js";
import { printTable } from "./listing.js";
import { portOf, whileServing } from "./serve.js";
import { callOnce, withLocalClient } from "./with-client.js";

/** The server answers under no other name, so a link to one would only give the code away. */
function statedOrigin(args: Arguments): string | undefined {
  const text = args.text("origin");
  if (text === undefined) return undefined;
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  const name = url?.hostname.replace(/^\[|\]$/g, "") ?? "";
  // A browser would send its cookie in clear to wherever a ts.net name leads while Tailscale is down.
  const isOnTailnet = url?.protocol === "https:" && name.endsWith(".ts.net");
  if (url && /^https?:$/.test(url.protocol) && (isLoopbackHost(name) || isOnTailnet)) return url.origin;
  throw invalidRequest(
    "--origin must be this machine's ts.net address with https, or localhost for an SSH tunnel.",
    "Write it as https://HOST.TAILNET.ts.net or http://localhost:PORT.",
  );
}

/** By name where it can be, since a browser makes no passkey for an IP address. */
async function originOf({ address, port }: Listener): Promise<string> {
  if (address !== "127.0.0.1") return `http://${address.includes(":") ? `[${address}]` : address}:${port}`;
  return (await tailnetOrigin(process.env, port)) ?? `http://localhost:${port}`;
}

/** With a config that cannot be read, the page says what is wrong, and can still pause. */
const mayApprove = (client: Client): boolean =>
  unlessFaulty(() => client.loadConfig().config.approvals.channels.includes("console")) ?? true;

/** In white on black whatever the terminal's own colours, since a camera may not read it in reverse. */
function drawCode(link: string): void {
  const lines = renderUnicodeCompact(link, { border: 2 }).split("\n");
  process.stderr.write(`${lines.map((line) => `\x1b[97;40m${line}\x1b[0m\n`).join("")}\n`);
}

function printLink(args: Arguments, origin: string): Promise<void> {
  return withLocalClient(args, async (client) => {
    const { code, expiresAt } = await client.call("devices.offer", {});
    // In the fragment, which reaches no log and no link preview.
    const link = `${origin}/console/pair#${code}`;
    if (hasScreen() && !args.flag("json")) drawCode(link);
    printReport(args, { link, expiresAt }, `${link}\n`);
    printNotice(`It pairs one device, until ${formatTime(expiresAt)}. Whoever opens it first can approve for you.`);
    if (new URL(origin).hostname === "localhost")
      printNotice(
        "It opens only on this machine. For a phone, offer the port with `tailscale serve`, and run this again.",
      );
    if (!mayApprove(client)) printNotice("The device cannot say yes until you add `console` to approvals.channels.");
  });
}

export const pair: Handler = async (args) => {
  if (isInsideHermes(process.env))
    throw new BridgeError("nested_call", "A device cannot be paired from inside Hermes.", "A person must do it.");
  assertPerson("Pairing a device", "Ask a person to run: hermes-action console");
  const [stated, port] = [statedOrigin(args), args.text("port") && portOf(args)];
  const running = (await runningServers(process.env)).find((server) => port === undefined || server.port === port);
  if (running) return printLink(args, stated ?? (await originOf(running))).then(() => 0);
  return whileServing(
    args,
    { listen: "127.0.0.1", allowTailnet: false, tokenNames: [], needsLogin: true },
    async (server) => {
      await printLink(args, stated ?? (await originOf(server)));
      printNotice("The console is served until you press Ctrl-C. `hermes-action serve` serves it too.");
    },
  );
};

export const devices: Handler = async (args) => {
  const all = await callOnce(args, "devices.list", {});
  const rows = all.map(({ name, status, hasPasskey, pairedAt, seenAt, origin }) => [
    ...[name, status, hasPasskey ? "yes" : "no", formatTime(pairedAt), formatTime(seenAt), origin],
  ]);
  const heading = ["NAME", "STATUS", "PASSKEY", "PAIRED", "LAST SEEN", "AT"];
  printTable(args, all, heading, rows, "There are none. `hermes-action console` pairs one.");
  return 0;
};

export const revoke: Handler = async (args) => {
  const device = await callOnce(args, "devices.revoke", { name: args.words.join(" ") });
  const rest = "Grants that it has made stand until you revoke them.";
  printReport(args, device, `${visibleLine(device.name)} is shut out. ${rest}\n`);
  return 0;
};
