import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { MockApiServer, sandbox, until } from "../../fixtures/dist/vitest.js";
import { createBridge } from "../../packages/core/dist/index.js";

export const EXECUTE = { mode: "execute", yolo: true };
export const SECRETS = "../home/.config/hermes-action/secrets.env";

export async function startApi(box, options?) {
  const server = new MockApiServer(box, options);
  await server.start();
  onTestFinished(() => server.stop());
  return server;
}

/** The default profile with two endpoints: `acting` for executes, and `reading`, which has no tools. */
export async function withEndpoints({ config = "", runtime = "", box = sandbox(), acting: a, reading: r } = {}) {
  const [acting, reading] = [await startApi(box, a), await startApi(box, { toolsets: [], ...r })];
  const endpoints = `[{url: "${acting.url}", key_env: KEY}, {url: "${reading.url}/v1/", key_env: KEY, read_only: true}]`;
  box.userConfig(`runtime: {adapter: hermes-api, endpoints: ${endpoints}, ${runtime}}\n${config}`);
  box.write(SECRETS, `KEY=${acting.key}\n`, 0o600);
  box.write(join(box.hermesHome, ".env"), "HERMES_ACTION_INSIDE=1\n");
  return { box, acting, reading, bridge: await bridgeOf(box) };
}

export async function bridgeOf(box, env = {}) {
  const bridge = await createBridge({ cwd: box.project, env: { ...box.env, ...env } });
  onTestFinished(() => bridge.close());
  return bridge;
}

export const warningLike = (pattern) => expect.arrayContaining([expect.stringMatching(pattern)]);

/** Waits for the nth approval, and returns it with its preview. */
export async function nthApproval(bridge, count = 1) {
  const { id } = await until(async () => (await bridge.approvals.list()).at(-count));
  return bridge.approvals.get(id);
}
