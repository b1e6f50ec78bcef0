import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { watchOnce } from "../src/index.js";
import { hostWithPhone, manifest, put } from "./host.js";

test("the answers of a profile without a bot come through the approvals bot, whole and once", async () => {
  const { box, telegram } = await hostWithPhone("", "none");
  const entry = (name, deliver) => `{name: ${name}, schedule: "0 6 * * *", prompt: Write., deliver: ${deliver}}`;
  const cron = [entry("digest", "telegram"), entry("quiet", "local"), entry("own", "telegram")];
  manifest(box, `alerts: {min_free_gb: 0}\nprofiles: {news: {cron: [${cron}]}}`);
  const job = (id, deliver) => ({ id, name: id, prompt: "Write.", deliver, enabled: false, state: "paused" });
  put(box, "news", "cron/jobs.json", { jobs: [job("digest", "local"), job("quiet", "local"), job("own", "telegram")] });
  let runs = 10;
  const ran = (id, answer, title = id, data = "") => {
    const text = `# Cron Job: ${title}\n\n**Job ID:** ${id}\n\n## Prompt\n\nEarlier:\n\n## Response\n\nOld.\n\n${data}Write.\n\n## Response\n\n${answer}\n`;
    const time = Date.now() / 1000 - 100 + runs;
    utimesSync(put(box, "news", `cron/output/${id}/2030-01-01_06-00-${runs++}.md`, text), time, time);
  };
  const round = async () => {
    const seen = telegram.messages.length;
    await watchOnce({ cwd: box.project, env: box.env }, { signal: new AbortController().signal });
    const texts = telegram.messages.slice(seen).map(({ text }) => text);
    return texts.flatMap((text) => text.split('\n\nnews writes, in its scheduled job "digest":\n').slice(1));
  };

  ran("digest", "From when it had a bot.");
  for (const id of ["digest", "quiet", "own"]) ran(id, `News of ${id}.\n\n## Response\n\nMore.`);
  expect(await round()).toEqual(["News of digest.\n\n## Response\n\nMore."]);
  ran("digest", "Nothing new.\n[SILENT]");
  ran("digest", "Half an answer.", "digest (FAILED)");
  expect(await round()).toEqual([]);
  const long = Array.from({ length: 200 }, (_, line) => `${line} ${"🙂記事".repeat(10)}`).join("\n");
  ran("digest", long);
  expect((await round()).join("\n")).toBe(long);

  const tooLong = expect.stringMatching(/^It is too long to be sent whole.*digest\/2030-01-01_06-00-\d+\.md/);
  ran("digest", "x".repeat(16_001));
  expect(await round()).toEqual([...Array(10).fill("x".repeat(1600)), tooLong]);
  // Only a file's first MiB is read, and a script's output in the prompt can fill that.
  ran("digest", "New.", "digest", "y".repeat(2 ** 20));
  expect(await round()).toEqual([tooLong]);
});

test("answers come although alerts go elsewhere, and bring no alert along", async () => {
  const { box, telegram, alerts } = await hostWithPhone("", "none");
  const cron = '{name: digest, schedule: "0 6 * * *", prompt: Write., deliver: telegram}';
  manifest(box, `alerts: {min_free_gb: 1000000, channels: [slack]}\nprofiles: {news: {cron: [${cron}]}}`);
  put(box, "news", "cron/jobs.json", { jobs: [{ id: "digest", name: "digest", prompt: "Write.", deliver: "local" }] });
  put(box, "news", "cron/output/digest/2030-01-01_06-00-00.md", "# Cron Job\n\nWrite.\n\n## Response\n\nNews.\n");
  const round = () => watchOnce({ cwd: box.project, env: box.env }, { signal: new AbortController().signal });
  telegram.faults.set("*", 502);
  expect(await round()).toContainEqual(expect.objectContaining({ id: "alerts:telegram", status: "fail" }));
  telegram.faults.clear();
  await round();
  expect(alerts()).toEqual([expect.stringMatching(/^.*\n\nnews writes, in its scheduled job "digest":\nNews\.$/)]);
});
