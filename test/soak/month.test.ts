import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Sandbox } from "../../fixtures/dist/index.js";
import { killsIn } from "../../fixtures/dist/soak/month/incidents.js";
import { CURRENT_BUILD } from "../../fixtures/dist/soak/month/installation.js";
import { judge } from "../../fixtures/dist/soak/month/judge/judge.js";
import { buildWithout, MECHANISMS, wavesNeeding } from "../../fixtures/dist/soak/month/mechanisms.js";
import { runMonth } from "../../fixtures/dist/soak/month/month.js";

const TIMEOUT = { timeout: 600_000 };

function machine() {
  const box = new Sandbox();
  onTestFinished(() => box.dispose());
  return box;
}

test("in a short month the judge finds nothing", TIMEOUT, async () => {
  const size = { seed: 1, actions: 25, kills: 4 };
  const { evidence, errors, incidents } = await runMonth(machine(), size, { builds: [CURRENT_BUILD, CURRENT_BUILD] });
  expect([errors, Object.values(judge(evidence)).flat()]).toEqual([[], []]);
  expect(evidence.effects.length).toBeGreaterThanOrEqual(size.actions);
  expect(killsIn(incidents).length).toBeGreaterThanOrEqual(size.kills);
});

test.for(Object.keys(MECHANISMS))(
  "without %s, the judge finds what it prevents",
  { tags: "slow", ...TIMEOUT },
  async (name) => {
    const [box, mechanism, size] = [machine(), MECHANISMS[name], { seed: 1, actions: 100, kills: 20 }];
    const build = await buildWithout(mechanism, join(box.root, "without"));
    const { evidence } = await runMonth(box, size, { builds: [build, build], waves: wavesNeeding(mechanism, size) });
    const verdict = judge(evidence);
    expect(mechanism.counts.filter((count) => verdict[count].length === 0)).toEqual([]);
  },
);
