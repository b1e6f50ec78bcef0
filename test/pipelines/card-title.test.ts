import { expect, onTestFinished, test } from "vitest";
import { until } from "../../fixtures/dist/vitest.js";
import { describeCard } from "../../packages/engine/dist/index.js";
import { Store } from "../../packages/jobs/dist/index.js";
import { operator, withPipeline } from "./set-up.js";

test("the title of a step's task has only the user's words, and its card has the added rules too", async () => {
  const box = withPipeline([
    { name: "fix", mode: "execute", prompt: "Fix it.\n\nBe brief.", protect: [".env"] },
    { name: "tell", route: ["pm", "dev"], prompt: "Tell." },
  ]);
  const client = operator(box);
  await client.call("pipelines.start", { name: "p" });
  const { id } = await until(async () => (await client.call("approvals.list", {}))[0]);
  const store = new Store(box.state);
  onTestFinished(() => store.close());
  const card = describeCard(store, store.approvals.find(id), store.content.approval(id), { language: "en" });
  expect(card.title).toBe("OPEN-ENDED TASK: Fix it. ↵ Be brief. …");
  expect(card.covered).toMatch(/must stay exactly as they are.*Route: NAME/s);
});
