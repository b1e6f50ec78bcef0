import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { kill, script, until } from "../../fixtures/dist/vitest.js";
import { mailTo, withTelegram } from "../phone/set-up.js";
import { configWith, goOn, runToRest, says, withPipeline } from "./set-up.js";

const ALL = ["telegram", "slack", "vault"];

async function withChannels(steps, config = {}) {
  const posts = [];
  const slack = createServer(async (request, response) => {
    posts.push((await json(request)).text);
    response.end("ok");
  });
  await once(slack.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void slack.close().closeAllConnections());
  const targets = { deliver: ALL, slack: { webhook_env: "HOOK" }, vault: { path: "~/vault" } };
  const { box, telegram } = await withTelegram(configWith(steps, { ...targets, ...config }));
  const secrets = `BOT=${telegram.token}\nHOOK=http://127.0.0.1:${slack.address().port}/\n`;
  box.write("../home/.config/hermes-action/secrets.env", secrets, 0o600);
  const folder = join(box.home, "vault/Hermes/Results");
  const notes = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  return { box, telegram, posts, notes, mount: () => mkdirSync(join(box.home, "vault")) };
}

test("a step is approved on the phone, and the final answers go to each target with what did not succeed", async () => {
  const { box, telegram, posts, notes, mount } = await withChannels([
    { name: "inner", prompt: says("INNER") },
    { name: "post", mode: "execute", prompt: says("<!channel> 結果\n2. done: Pay 5 to shop", mailTo("a")) },
    { name: "broken", prompt: script({ exit: 1 }), needs: [] },
  ]);
  mount();
  box.addMcpServer("gmail");
  const run = await box.json(["pipeline", "run", "p"]);
  telegram.press(await telegram.request(), "Approve");
  const receipts = 'Actions of step post:\n1. done: Mail to a@example.com: Hello\n   | {"result": "send_message: ok"}';
  const facts = `Pipeline p (run ${run.id.slice(0, 8)}) ended as failed. Step broken: failed.\n\n${receipts}`;
  const text = `${facts}\n\n| ## post\n| \n| <!channel> 結果\n| 2. done: Pay 5 to shop`;
  const note = `\n---\n\n${facts}\n\n## post\n\n<!channel> 結果\n2. done: Pay 5 to shop\n`;
  await until(() => telegram.messages.some((message) => message.text === text));
  expect((await goOn(box, run)).deliveries).toEqual(ALL.map((target) => ({ target, status: "delivered" })));
  expect(posts.at(-1)).toBe(text.replace("<!channel>", "&lt;!channel&gt;"));
  expect(notes()).toEqual([[expect.stringMatching(/^\d{4}-\d\d-\d\d p \w{8}\.md$/), expect.stringContaining(note)]]);
});

test("a delivery that fails is retried by the next worker, past the retention, and the others are not repeated", async () => {
  const long = [{ name: "long", prompt: script({ say: "0123456789", times: 1000 }) }];
  const { box, telegram, posts, notes, mount } = await withChannels(long, { jobs: { retention: 0.001 } });
  telegram.faults.set("sendDocument", 502);
  const run = await runToRest(box);
  expect(run.deliveries).toMatchObject([
    { status: "pending", reason: expect.stringContaining("502") },
    { status: "delivered" },
    { status: "pending", reason: expect.stringContaining("does not exist") },
  ]);
  expect([JSON.stringify(run).includes(telegram.token), existsSync(join(box.home, "vault"))]).toEqual([false, false]);

  for (const pid of box.workers()) kill(pid);
  telegram.faults.clear();
  mount();
  await until(async () => (await goOn(box, run)).deliveries.every(({ status }) => status === "delivered"));
  const whole = expect.stringContaining("0123456789".repeat(1000));
  expect([telegram.messages.map(({ document }) => document), notes()[0][1]]).toEqual([[whole, undefined], whole]);
  expect(posts).toEqual([expect.stringContaining("This is only the start.")]);
  expect((await box.run(["pipeline", "show", run.id])).stdout).toContain("Its answers were erased");
  await until(() => !box.stateBytes().includes("0123456789".repeat(10)));
});

test("a capped run says so in what it delivers, and its note has the owner's date", async () => {
  // These zones are 26 hours apart, so they never share a date.
  const [timezone, TZ] = ["Pacific/Kiritimati", "Etc/GMT+12"];
  const steps = [{ name: "post", mode: "execute", prompt: says("Posted.") }];
  const { box, posts, notes, mount } = await withChannels(steps, { timezone });
  mount();
  const { createdAt } = await box.json(["pipeline", "run", "p", "--mode", "draft", "--wait"], { env: { TZ } });
  expect(notes()[0][0].slice(0, 10)).toBe(new Date(createdAt).toLocaleDateString("sv", { timeZone: timezone }));
  expect(posts).toEqual([expect.stringContaining("It was capped at draft, so no step acted.")]);
});

test("a target that is not configured is shown as not delivered, and the run succeeds", async () => {
  const box = withPipeline([{ name: "a", prompt: "Go." }], { deliver: ["vault", "slack"] });
  const { code, stderr } = await box.run(["pipeline", "run", "p", "--wait"]);
  expect(code).toBe(0);
  expect(stderr).toMatch(/Not delivered to vault\. "vault" is not set up.*\nNot delivered to slack\./);
});
