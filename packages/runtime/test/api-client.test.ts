import dns from "node:dns/promises";
import http from "node:http";
import { syncBuiltinESMExports } from "node:module";
import net from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { Client, Unsent } from "../src/api-client/client.js";

/** No name is really looked up, and no connection is really made. */
function leadingTo(address) {
  const refuse = () => {
    throw new Error("it connected");
  };
  const spies = [
    vi.spyOn(dns, "lookup").mockResolvedValue([{ address }]),
    vi.spyOn(http, "request").mockImplementation(refuse),
    vi.spyOn(net, "connect").mockImplementation(refuse),
  ];
  syncBuiltinESMExports();
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  });
  return new Client("http://mini.example.ts.net:8642", "key");
}

test("an endpoint's key goes in clear to a ts.net name while that leads to the tailnet", async () => {
  await expect(leadingTo("100.101.1.2").call("/v1/runs", new AbortController().signal)).rejects.toThrow("it connected");
});

test("and otherwise the endpoint is unreachable, and gets nothing", async () => {
  const client = leadingTo("192.0.2.1");
  await expect(client.call("/v1/runs", new AbortController().signal)).rejects.toBeInstanceOf(Unsent);
  expect(await client.whyUnreachable()).toContain("192.0.2.1");
});
