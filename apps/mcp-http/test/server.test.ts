import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { connectHttp, startServer, TOKEN, YES } from "@hermes-action/fixtures/mcp";
import { sandbox, script, until } from "@hermes-action/fixtures/vitest";
import { pino } from "pino";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { authenticator } from "../src/authenticate.js";
import { bindAddress } from "../src/bind.js";
import { startHttpServer } from "../src/index.js";

const OTHER = "another-token-for-tests-0123456789abcdef";
const AUTH = { Authorization: `Bearer ${TOKEN}` };
const rpc = (method, params?) => JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
const HELLO = rpc("initialize", {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "t", version: "1" },
});

/** Always connects to the server's own loopback address; only the headers claim anything else. */
function send(
  url,
  { method = "POST", path = "/mcp", headers = {}, body = method === "POST" ? HELLO : undefined } = {},
) {
  const all = { "Content-Type": "application/json", Accept: "application/json, text/event-stream", ...headers };
  return new Promise((resolve, reject) => {
    const request = httpRequest(new URL(path, url), { method, headers: all, agent: false }, (response) => {
      response.resume().on("end", () => resolve({ status: response.statusCode, headers: response.headers }));
    });
    request.on("error", reject).end(body);
  });
}
const statusOf = async (...args) => (await send(...args)).status;

async function withTokens(box = sandbox()) {
  return {
    box,
    ...(await startServer(box, ["--token-env", "A", "--token-env", "B"], { env: { A: TOKEN, B: OTHER } })),
  };
}

function controlTime() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
}

async function inProcess() {
  const box = sandbox();
  const server = await startHttpServer({
    cwd: box.project,
    env: box.env,
    listen: "127.0.0.1",
    port: 0,
    allowTailnet: false,
    tokenNames: [],
    log: pino({ enabled: false }),
  });
  onTestFinished(() => server.close());
  return { box, url: server.url };
}

test("each kind of request gets its status", async () => {
  const { url } = await withTokens();
  const { port } = new URL(url);
  const cases = [
    [200, { headers: AUTH }],
    [200, { headers: { Authorization: `bearer ${OTHER}` } }],
    [200, { headers: { ...AUTH, Host: "mini.example.ts.net", "X-Forwarded-For": "100.64.0.2" } }],
    [200, { headers: { ...AUTH, Host: `localhost:${port}`, Origin: `http://localhost:${port}` } }],
    [200, { method: "GET", path: "/healthz" }],
    [401, {}],
    [401, { headers: { Authorization: `Bearer ${TOKEN}x` } }],
    [401, { headers: { Authorization: `Bearer ${TOKEN.slice(0, 8)}` } }],
    [401, { headers: { Authorization: TOKEN } }],
    [401, { path: `/mcp?access_token=${TOKEN}` }],
    [401, { method: "DELETE" }],
    [401, { method: "GET", path: "/healthz", headers: { Host: "mini.example.ts.net" } }],
    [403, { headers: { ...AUTH, "Tailscale-Funnel-Request": "?1" } }],
    ...["https://evil.example", "null", "http://localhost:1", "https://other.example.ts.net"].map((Origin) => [
      403,
      { headers: { ...AUTH, Origin } },
    ]),
    ...["evil.example", "localhost.evil.example", "ts.net.evil.example", "evilts.net", "127.0.0.1@evil.example"].map(
      (Host) => [421, { headers: { ...AUTH, Host } }],
    ),
    [404, { headers: AUTH, path: "/other" }],
    [404, { headers: { ...AUTH, "Mcp-Session-Id": "nope" } }],
    [405, { headers: AUTH, method: "PUT" }],
    [405, { path: "/healthz" }],
    [400, { headers: AUTH, body: "{" }],
    [400, { headers: AUTH, body: rpc("tools/list") }],
    [400, { headers: AUTH, method: "GET" }],
    [200, { headers: AUTH, body: HELLO.padEnd(4 * 1024 * 1024) }],
    ...[{}, { "Transfer-Encoding": "chunked" }].map((headers) => [
      413,
      { headers: { ...AUTH, Connection: "keep-alive", ...headers }, body: HELLO.padEnd(4 * 1024 * 1024 + 1) },
    ]),
  ];
  for (const [index, [expected, options]] of cases.entries())
    expect([index, await statusOf(url, options)]).toEqual([index, expected]);
});

test("without a token only direct loopback requests pass, and they do not see the operator's jobs", async () => {
  const box = sandbox();
  await box.run(["run", "x"]);
  const { url, server } = await startServer(box);
  for (const headers of [
    { Host: "mini.example.ts.net" },
    { "X-Forwarded-For": "100.64.0.2" },
    { Forwarded: "for=x" },
    { "Tailscale-User-Login": "x" },
  ]) {
    expect(await statusOf(url, { headers: { ...headers, Authorization: "Bearer " } })).toBe(401);
  }
  expect(await (await connectHttp(url)).call("hermes_jobs")).toMatchObject({ isError: false, jobs: [] });
  expect(server.stderr).toContain("There is no token");
});

test("failed logins are limited, and a valid token gets through all the same", async () => {
  const { url } = await withTokens();
  const statuses = [];
  for (let attempt = 0; attempt < 22; attempt++) statuses.push(await statusOf(url));
  expect(statuses).toEqual([...Array(20).fill(401), 429, 429]);
  expect(await statusOf(url, { headers: AUTH })).toBe(200);

  let now = 0;
  const authenticate = authenticator("127.0.0.1", [], () => now);
  const logIn = () => authenticate({ host: "mini.example.ts.net" }, { isPublic: false });
  for (let attempt = 0; attempt < 21; attempt++) expect(logIn).toThrow();
  now = 60_000;
  expect(logIn).toThrow(expect.objectContaining({ status: 401 }));
});

test("a token finds nothing of another's, and appears nowhere", async () => {
  const { box, url, server } = await withTokens();
  const [a, b] = [await connectHttp(url, TOKEN, { person: () => YES }), await connectHttp(url, OTHER)];
  const { jobId, sessionId } = await b.call("hermes_plan", { prompt: "B's", idempotencyKey: "k" });
  const { id: approvalId } = await b.call("hermes_prepare", { prompt: "B's" });

  const attempts = [
    ...["hermes_job_status", "hermes_result", "hermes_cancel"].map((tool) => [tool, { jobId }]),
    ...["hermes_approve", "hermes_reject"].map((tool) => [tool, { approvalId }]),
    ["hermes_plan", { prompt: "x", sessionId }],
    ["hermes_run", { prompt: "x", sessionId, dryRun: true }],
  ];
  for (const [tool, args] of attempts)
    expect([tool, (await a.call(tool, args)).error.code]).toEqual([tool, expect.stringMatching(/_not_found$/)]);
  expect(await a.call("hermes_jobs")).toMatchObject({ jobs: [], approvals: [] });
  expect(await a.call("hermes_plan", { prompt: "A's", idempotencyKey: "k" })).toMatchObject({ status: "succeeded" });
  expect(
    await statusOf(url, { method: "DELETE", headers: { ...AUTH, "Mcp-Session-Id": b.sdk.transport.sessionId } }),
  ).toBe(404);
  expect((await b.call("hermes_jobs")).approvals).toMatchObject([{ status: "awaiting_approval" }]);

  const everywhere = box.stateBytes() + server.stderr + JSON.stringify(box.ledger("chat"));
  expect([TOKEN, OTHER].filter((token) => everywhere.includes(token))).toEqual([]);
  expect(server.stderr).toContain(`B is ${(await box.json(["approvals", "list"]))[0].requestedBy}`);
});

test("an exception is logged under the id that its 500 carries, without content or token", async () => {
  const box = sandbox();
  // Nothing that a client sends is known to throw, so one comparison of a token is made to, quoting the request.
  const fault = box.write(
    "fault.cjs",
    `const crypto = require("node:crypto"), compare = crypto.timingSafeEqual;
    crypto.timingSafeEqual = () => {
      crypto.timingSafeEqual = compare;
      throw new RangeError("Cannot read CANARY\\n    at " + process.env.A);
    };`,
  );
  const env = { A: TOKEN, NODE_OPTIONS: `--require=${fault}` };
  const { url, server } = await startServer(box, ["--token-env", "A"], { env });

  const response = await fetch(`${url}?CANARY`, { method: "POST", headers: AUTH, body: rpc("CANARY") });
  expect(response.status).toBe(500);
  const [errorId] = /[\da-f-]{36}/.exec((await response.json()).error.message);
  expect(await statusOf(url)).toBe(401);
  expect(await statusOf(url, { headers: AUTH })).toBe(200);

  server.child.kill("SIGTERM");
  const { stderr } = await server.finished;
  const entries = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(entries.filter(({ level }) => level >= 50)).toMatchObject([
    { errorId, type: "RangeError", at: expect.arrayContaining([expect.stringContaining("fault.cjs")]) },
  ]);
  expect(stderr).not.toContain("CANARY");
  expect(stderr).not.toContain(TOKEN);
});

test("a token can come from the secrets file, and never goes on to Hermes", async () => {
  const box = sandbox();
  box.userConfig("runtime: {pass_env: [A]}");
  box.write("../home/.config/hermes-action/secrets.env", `A=${TOKEN}\n`, 0o600);
  const { url } = await startServer(box, ["--token-env", "A"]);
  await (await connectHttp(url, TOKEN)).call("hermes_plan", { prompt: "x" });
  expect(box.ledger("chat")[0].env).not.toHaveProperty("A");
});

describe("sessions", () => {
  test("are limited to 64; one that never began or was ended takes no place", async () => {
    const { url } = await inProcess();
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    expect(await statusOf(url, { headers: { Accept: "text/html" } })).toBe(406);
    const replies = await Promise.all(Array.from({ length: 70 }, () => send(url)));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(64).fill(200), ...Array(6).fill(503)]);
    const headers = { "Mcp-Session-Id": replies.find(({ status }) => status === 200).headers["mcp-session-id"] };
    expect([
      await statusOf(url, { method: "DELETE", headers }),
      await statusOf(url, { headers }),
      await statusOf(url),
    ]).toEqual([200, 404, 200]);
  });

  test("that have been quiet for a minute make room when all are taken", async () => {
    const { url } = await inProcess();
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    await Promise.all(Array.from({ length: 64 }, () => send(url)));
    expect(await statusOf(url)).toBe(503);
    vi.setSystemTime(Date.now() + 60_000);
    expect(await statusOf(url)).toBe(200);
  });

  test("end after 30 idle minutes, but not while a stream is open", async () => {
    const { url } = await inProcess();
    controlTime();
    const open = async () => ({ "Mcp-Session-Id": (await send(url)).headers["mcp-session-id"] });
    const [listening, idle] = [await open(), await open()];
    const stream = httpRequest(url, { headers: { ...listening, Accept: "text/event-stream" } }).end();
    await once(
      stream.on("error", () => {}),
      "response",
    );
    const pingAfter = async (minutes, headers) => {
      await vi.advanceTimersByTimeAsync(minutes * 60_000);
      return statusOf(url, { headers, body: rpc("ping") });
    };
    expect([await pingAfter(29, idle), await pingAfter(29, idle), await pingAfter(31, idle)]).toEqual([200, 200, 404]);
    expect(await pingAfter(0, listening)).toBe(200);
  });
});

test("a form that nobody answers in five minutes runs nothing, and leaves the approval", async () => {
  const { box, url } = await inProcess();
  const client = await connectHttp(url, undefined, { person: () => new Promise(() => {}) });
  const { id: approvalId } = await client.call("hermes_prepare", { prompt: "x" });
  controlTime();
  const reply = client.call("hermes_approve", { approvalId }, { timeout: 3_600_000 });
  await until(() => client.forms.length);
  await vi.advanceTimersByTimeAsync(5 * 60_000);
  expect(await reply).toMatchObject({
    isError: true,
    status: "awaiting_approval",
    text: [expect.stringMatching(/not answered in time.*approvals approve/s)],
  });
  expect(box.ledger("chat")).toEqual([]);
});

test("on SIGTERM a waiting call gets its job id, the server leaves, and the job goes on", async () => {
  const { box, url, server } = await withTokens();
  const waiting = (await connectHttp(url, TOKEN)).call("hermes_plan", { prompt: script({ waitFor: "go" }) });
  await box.entry("waiting");
  server.child.kill("SIGTERM");
  const { jobId, status } = await waiting;
  expect([status, (await server.finished).code]).toEqual(["running", 0]);
  box.release("go");
  expect(await box.json(["jobs", "result", jobId, "--wait"])).toMatchObject({ status: "succeeded" });
});

describe("starting", () => {
  const TAILNET = ["--allow-tailnet", "--token-env", "A"];

  test.each([
    ...["0.0.0.0", "::", "", "0", "192.168.1.10", "100.128.0.1", "mini.example"].map((address) => [
      [`--listen=${address}`, ...TAILNET],
      "only loopback",
    ]),
    [["--listen", "100.64.0.1", "--token-env", "A"], "needs --allow-tailnet"],
    [["--listen", "100.64.0.1", "--allow-tailnet"], "and a token"],
    [["--token-env", "SHORT"], "at least 32 bytes"],
    [["--token-env", "UNSET"], "UNSET is not set"],
    [["--token-env", TOKEN], "is not set"],
    [["--port", "x"], "--port must be"],
  ])("with %j is refused", async (args, cause) => {
    const { code, stderr } = await sandbox().run(["serve", ...args], { env: { A: TOKEN, SHORT: "x".repeat(31) } });
    expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
    expect(stderr).not.toContain(TOKEN);
  });

  test("with a config too broken to find the token names that cause", async () => {
    const box = sandbox();
    box.userConfig("secrets: {env_file: tokens}\nmcp: {wiat: 3}");
    expect((await box.run(["serve", "--token-env", "A"])).stderr).toContain('"mcp.wiat" is unknown');
  });

  test("on a port that is taken is refused", async () => {
    const { box, url } = await inProcess();
    expect(await box.run(["serve", "--port", new URL(url).port])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("another --port"),
    });
  });

  test("on a tailnet address is allowed with the flag and a token, and makes that address a known Host", () => {
    const address = bindAddress("100.127.255.254", { allowTailnet: true, hasToken: true });
    expect(authenticator(address, [])({ host: "100.127.255.254:8765" }, { isPublic: true })).toBe("http:anonymous");
  });
});
