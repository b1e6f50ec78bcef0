import { ok } from "node:assert";
import { CLI } from "../../fixtures/dist/index.js";
import { connect } from "../instruments/mcp.mjs";
import { probedNode, reading, workerPeak } from "../instruments/probed.mjs";
import { interleave, medianDifference, wallTime } from "../pairs.mjs";
import { mib, ms, verdict } from "../report.mjs";
import { ANSWER, hermesOf, openScene, outputOf, REQUEST } from "../scene.mjs";

const LIMIT_MS = 30;

async function startServer(box, script) {
  const running = box.spawn(probedNode(box), [script, "mcp"]);
  const { call } = await connect(running);
  const delegate = async () => ok((await call("hermes_run", { prompt: REQUEST })).content[0].text.startsWith(ANSWER));
  return { sample: () => wallTime(delegate), peak: async () => (await reading(box, running.child.pid)).peak };
}

/** The first call starts the worker, and the others follow too closely for it to leave. */
async function measureIn(place, repository, { peer, size }) {
  const box = openScene({ repository });
  const [ours, theirs] = [await startServer(box, CLI), peer && (await startServer(box, peer.script))];
  const samples = await interleave(size.calls, {
    ours: ours.sample,
    hermes: () => wallTime(() => outputOf(box.spawn(hermesOf(box), ["chat", "-q", REQUEST]))),
    peer: theirs?.sample,
  });
  const added = medianDifference(samples.ours, samples.hermes);
  const peerAdds = theirs ? `; the peer adds ${ms(medianDifference(samples.peer, samples.hermes))}` : "";
  const peerHolds = theirs ? `; the peer ${mib(await theirs.peak())}` : "";
  return {
    time: {
      measure: `What \`hermes_run\` adds, ${place}`,
      target: `≤ ${LIMIT_MS} ms`,
      measured: ms(added) + peerAdds,
      result: verdict(added <= LIMIT_MS),
    },
    memory: {
      measure: "Peak memory over those calls",
      target: "none",
      measured: `server ${mib(await ours.peak())}, worker ${mib(await workerPeak(box))}${peerHolds}`,
    },
  };
}

export async function overhead(options) {
  const outside = await measureIn("outside a repository", false, options);
  const inside = await measureIn("in a repository", true, options);
  return [outside.time, inside.time, inside.memory];
}
