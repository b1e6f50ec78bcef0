import { ok, strictEqual } from "node:assert";
import { join } from "node:path";
import { CLI } from "../../fixtures/dist/index.js";
import { connect } from "../instruments/mcp.mjs";
import { lastReading, probedNode, reading, workerPeak } from "../instruments/probed.mjs";
import { memoryRow } from "../report.mjs";
import { disposeScenes, hermesOf, openScene, outputOf, REQUEST } from "../scene.mjs";
import { LINE, serveFlood } from "../stand-ins/flood.mjs";

const KEPT_BYTES = 16 * 2 ** 20;

function withCommandLine(bytes, streams) {
  const box = openScene();
  const flood = new URL("../stand-ins/flood.mjs", import.meta.url);
  const program = `import("${flood}").then((flood) => flood.actAsHermes(${JSON.stringify({ bytes, streams })}));`;
  box.write(hermesOf(box), `#!/usr/bin/env node\n${program}\n`);
  return box;
}

async function withEndpoint(bytes) {
  const endpoints = [{ url: await serveFlood(bytes), key_env: "API_KEY", read_only: true }];
  const box = openScene({ config: `runtime: ${JSON.stringify({ adapter: "hermes-api", endpoints })}\n` });
  box.write(join(box.home, ".config/hermes-action/secrets.env"), `API_KEY=${"k".repeat(32)}\n`, 0o600);
  return box;
}

/** The peak of each process that holds the answer: run directly, run by the worker, and read from the store. */
async function peaksIn(box, bytes) {
  const peakOf = async (args, answerIn) => {
    const running = box.spawn(probedNode(box), [CLI, ...args]);
    const text = answerIn(await outputOf(running));
    // Memory must not be saved by keeping less. A cut may fall up to one character early.
    ok(text.startsWith(LINE) && Buffer.byteLength(text) > Math.min(bytes, KEPT_BYTES) - 4, "The answer is cut short.");
    return lastReading(box, running.child.pid).peak;
  };
  const plain = await peakOf(["run", REQUEST], String);
  const json = await peakOf(["run", "--json", REQUEST], (output) => JSON.parse(output).stdout);

  const server = box.spawn(probedNode(box), [CLI, "mcp"]);
  const { call } = await connect(server);
  const { status, jobId, nextOffset } = (await call("hermes_run", { prompt: REQUEST })).structuredContent;
  strictEqual(status, "succeeded");
  const worker = await workerPeak(box);
  for (let page = 0, offset = nextOffset; page < 10 && offset; page++)
    offset = (await call("hermes_result", { jobId, offset })).structuredContent.nextOffset;
  const stored = await peakOf(["jobs", "result", jobId], String);
  return { command: Math.max(plain, json, stored), worker, server: (await reading(box, server.child.pid)).peak };
}

export async function answer({ size: { bytes } }) {
  const sources = {
    "`hermes-cli`, text": () => withCommandLine(bytes, false),
    "`hermes-cli`, stream-json": () => withCommandLine(bytes, true),
    "`hermes-api`": () => withEndpoint(bytes),
  };
  const rows = [];
  for (const [name, open] of Object.entries(sources)) {
    rows.push(memoryRow(`A ${bytes / 1e9} GB answer, ${name}`, await peaksIn(await open(), bytes)));
    await disposeScenes();
  }
  return rows;
}
