// In a real browser, from the request to the text on the page.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { until } from "../../fixtures/dist/index.js";
import { Client } from "../../packages/core/dist/internal.js";
import { findBrowser, launchBrowser } from "../../scripts/browser.mjs";
import { writeHistory } from "../../scripts/demo-console/history.mjs";
import { interleave, wallTime } from "../pairs.mjs";
import { count, growthRow, ms, verdict } from "../report.mjs";
import { openScene } from "../scene.mjs";

const MAX_SCRIPT_BYTES = 100_000;
const SPAN_MS = 25 * 86_400_000;

/** Only the oldest has the rare word, so a search that reads rows in turn must read them all. */
function* errands(total) {
  for (let number = 0; number < total; number++) {
    const subject = number === 0 ? "Lease renewal" : `Invoice ${number}`;
    const args = { to: `customer-${number % 500}@example.com`, subject, body: "Thank you for your order. ".repeat(10) };
    const at = Math.floor(Date.now() - SPAN_MS * (1 - number / total)) - 600_000;
    yield { at, title: subject, profile: "sales", server: "gmail", tool: "send_message", args };
  }
}

async function openConsole(browser, total) {
  const box = openScene();
  writeHistory(box, errands(total));
  const server = box.start(["serve", "--port", "0"]);
  const base = `http://localhost:${await until(() => /Listening on \S+:(\d+)/.exec(server.stderr)?.[1])}/console`;
  const operator = new Client({ role: "operator", via: "library" }, { cwd: box.project, env: box.env });
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  await page.goto(`${base}/pair#${(await operator.call("devices.offer", {})).code}`);
  await page.getByRole("button", { name: "Pair without one" }).click();
  // Playwright's own waits look again only after growing pauses.
  const shown = (text) =>
    page.waitForFunction((one) => document.querySelector("main")?.textContent.includes(one), text);
  await page.getByText("Nothing waits").waitFor();
  const load = (path, text) => wallTime(() => page.goto(base + path, { waitUntil: "commit" }).then(() => shown(text)));
  const search = async (word, text) => {
    await load("/activity?search=absent", "Nothing matches");
    return wallTime(() =>
      page
        .locator("input[type=search]")
        .fill(word)
        .then(() => shown(text)),
    );
  };
  return {
    indexing: await load("/activity?search=absent", "Nothing matches"),
    steps: {
      "the first screen": () => load("/", "Nothing waits"),
      "the list of receipts": () => load("/activity", `Invoice ${total - 1}`),
      "a search for a rare word": () => search("lease", "Lease renewal"),
      "a search for a common word": () => search("invoice", `Invoice ${total - 1}`),
    },
  };
}

export async function webConsole({ size, quick }) {
  const bytes = gzipSync(readFileSync(new URL("../../apps/cli/dist/console/app.js", import.meta.url))).length;
  const script = {
    measure: "Console: its script, gzipped",
    target: "< 100 kB",
    measured: `${(bytes / 1000).toFixed(1)} kB`,
  };
  const rows = [{ ...script, result: verdict(bytes < MAX_SCRIPT_BYTES) }];
  if (!findBrowser()) return [...rows, { measure: "Console: its pages", result: "not measured" }];
  const [browser, [few, many]] = [await launchBrowser(), size.stored];
  try {
    // A quick run only shows that each step works, so it takes each once.
    const small = await openConsole(browser, few);
    const large = quick ? small : await openConsole(browser, many);
    for (const name of Object.keys(small.steps)) {
      const once = quick && [await small.steps[name]()];
      const sides = { small: small.steps[name], large: large.steps[name] };
      const samples = once ? { small: once, large: once } : await interleave(size.fewPairs * 2 - 1, sides);
      rows.push(growthRow(`Console: ${name}, ${count(many)} receipts against ${count(few)}`, samples));
    }
    const indexing = `${ms(large.indexing)}; ${ms(small.indexing)} for ${count(few)}`;
    return [
      ...rows,
      { measure: `Console: indexing ${count(many)} receipts, once`, target: "none", measured: indexing },
    ];
  } finally {
    await browser.close();
  }
}
