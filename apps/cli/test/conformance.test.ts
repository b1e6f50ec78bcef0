/** @module-tag slow */
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { startServer } from "@hermes-action/fixtures/mcp";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";

// Pinned, since later versions need Node 22. Its other scenarios need fixture tools, or features that we do not offer.
const runner = join(
  dirname(createRequire(import.meta.url).resolve("@modelcontextprotocol/conformance/package.json")),
  "dist/index.js",
);

test.each(["server-initialize", "ping", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"])(
  "the official conformance runner passes %s",
  async (scenario) => {
    const box = sandbox();
    const { url } = await startServer(box);
    const { code, stdout } = await box.spawn("node", [runner, "server", "--url", url, "--scenario", scenario]).finished;
    expect([code, stdout]).toEqual([0, expect.stringMatching(/Passed: ([1-9]\d*)\/\1, 0 failed/)]);
  },
);
