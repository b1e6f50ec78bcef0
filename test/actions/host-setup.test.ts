// From an empty home to an approved mail. The service manager is always a stand-in, and so is Hermes' gateway with it.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { execRealHermes, MockMcpServer, ScriptedModel, script } from "../../fixtures/dist/vitest.js";
import { COO_TOKEN, emptyHost } from "../../packages/host/test/empty-host.js";
import { REAL } from "./set-up.js";

const KEY = "model-key-for-tests";
const MAIL = { to: "owner@example.com", subject: "Your host works" };

test("host setup --answers pairs, applies, verifies, and sends one mail after one tap", async ({ onTestFinished }) => {
  const { box, telegram, answers, serveOnceInstalled, standIn, directory } = await emptyHost();
  const gmail = new MockMcpServer(join(box.root, "gmail"));
  const model = new ScriptedModel(box.hermesHome);
  onTestFinished(() => model.stop());
  if (REAL) {
    box.write(
      join(box.root, "bin", "hermes"),
      `#!/bin/sh\n[ "$3" = gateway ] && exec '${standIn}' "$@"\n${execRealHermes(REAL)}\n`,
      0o755,
    );
  }
  const file = answers({
    language: "ja",
    timezone: "Asia/Tokyo",
    model: { provider: "custom", name: "scripted", base_url: await model.start(), key_env: "MODEL_API_KEY" },
    services: ["gmail"],
    mcp_servers: { gmail: gmail.entry },
    test: script({ tool: "mcp__gmail__send_message", args: MAIL }),
  });
  const env = { APPROVALS_BOT_TOKEN: telegram.token, COO_BOT_TOKEN: COO_TOKEN, MODEL_API_KEY: KEY };
  const setup = box.start(["host", "setup", "--answers", file, "--platform", "linux", "--json"], { env, input: "" });
  /** It fails with what the command has said, should that end first. */
  const seen = (look) =>
    vi.waitUntil(
      () => {
        if (setup.child.exitCode !== null) throw new Error(setup.stderr + setup.stdout);
        return look();
      },
      { timeout: 300_000, interval: 30 },
    );

  const code = await seen(() => /send the code (\w+) to @approvals_bot/.exec(setup.stderr)?.[1]);
  telegram.write("/start 22222222", { userId: 666, chatId: 666 });
  telegram.write(code, { userId: 666, chatId: -5 });
  telegram.write(`/start ${code}`);
  await serveOnceInstalled(seen);
  const card = await seen(() => telegram.messages.find(({ reply_markup }) => reply_markup));
  expect([card.text, gmail.ledger()]).toEqual([expect.stringContaining(MAIL.to), []]);
  telegram.press(card, "承認");

  const { code: exitCode, stdout, stderr } = await setup.finished;
  const { checks, missing, test: result } = JSON.parse(stdout);
  expect(checks.filter(({ id, status }) => status !== "pass" && id !== "web")).toEqual([]);
  expect([exitCode, missing, result]).toMatchObject([
    0,
    [],
    { outcome: "done", receipts: [{ args: MAIL, status: "done" }] },
  ]);
  expect(gmail.ledger()).toEqual([{ tool: "send_message", args: MAIL }]);
  expect(telegram.messages[0].text).toContain("ペアリング");

  const files = readdirSync(directory, { recursive: true }).filter((name) => statSync(join(directory, name)).isFile());
  const written = files.flatMap((name) => (name === "secrets.env" ? [] : readFileSync(join(directory, name), "utf8")));
  expect(written.join()).not.toContain("TODO");
  for (const secret of Object.values(env))
    expect([stdout, stderr, box.stateBytes(), ...written].join()).not.toContain(secret);
  expect(statSync(join(directory, "secrets.env")).mode & 0o777).toBe(0o600);
  expect((await box.json(["run", "Hello"])).warnings).toEqual([]);
});
