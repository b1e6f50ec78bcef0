// Who gets into the console, seen from the wire. test/console/ has the same in a browser.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { installSystem } from "@hermes-action/fixtures/host";
import { startServer } from "@hermes-action/fixtures/mcp";
import { sandbox, script, until } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { bodyOf, send } from "./set-up.js";

const TAILNET = "mini.tail1234.ts.net";

async function setUp(config = "{}") {
  const box = sandbox();
  box.userConfig(config);
  // On a Mac, `console` would otherwise ask the real Tailscale.
  const system = installSystem(box, "darwin");
  const { url } = await startServer(box);
  const local = `http://localhost:${new URL(url).port}`;
  const post = async (name, input, headers) => {
    const response = await send(url, `/v1/${name}`, { headers, body: JSON.stringify(input) });
    const body = await bodyOf(response);
    return {
      body,
      cookie: response.headers["set-cookie"]?.[0],
      said: `${response.statusCode} ${body?.error?.code ?? "ok"}`,
    };
  };
  const offer = async (options?) => {
    const { stdout } = await box.startInTerminal(["console"], options).finished;
    return /\/console\/pair#([\w-]+)/.exec(stdout)?.[1];
  };
  const site = (Origin) => ({ Origin, Host: new URL(Origin).host, "X-Console-Key": "none" });
  const pair = async (origin = local, name = "Phone") => {
    const { body, cookie } = await post("pairing.finish", { code: await offer(), name }, site(origin));
    return { cookie, headers: { ...site(origin), Cookie: cookie.split(";")[0], "X-Console-Key": body.key } };
  };
  return { box, system, url, local, post, offer, site, pair };
}

test("nothing but a paired device's own page gets data or a decision", async () => {
  const { box, post, pair, site, local } = await setUp();
  const { headers } = await pair();
  const { Cookie, ...noCookie } = headers;
  const { token } = await box.json(["tokens", "create", "agent"]);
  const operator = await box.json(["tokens", "create", "laptop", "--role", "operator"]);
  const { approvalId: id } = await box.json(["run", "--mode", "execute", "x"]);
  const { digest } = (await post("console.approval", { id }, headers)).body;
  const others = [
    [{}, "401 unauthorized"],
    [noCookie, "401 unauthorized"],
    [{ ...site(local), Cookie }, "401 unauthorized"],
    [{ Cookie }, "401 unauthorized"],
    [{ ...site(`https://${TAILNET}`), "Tailscale-User-Login": "owner@example.com" }, "401 unauthorized"],
    [
      { ...headers, ...site(local.replace("localhost", "127.0.0.1")), "X-Console-Key": headers["X-Console-Key"] },
      "401 unauthorized",
    ],
    [{ ...headers, Origin: "http://localhost:1" }, "403 not_allowed"],
    [{ ...headers, Origin: "https://example.com" }, "403 not_allowed"],
    [{ ...headers, "Tailscale-Funnel-Request": "?1" }, "403 not_allowed"],
  ];
  for (const [sent, said] of others)
    for (const name of ["console.approval", "approvals.approve"])
      expect(
        (await post(name, name === "console.approval" ? { id } : { id, digest }, sent)).said,
        JSON.stringify(sent),
      ).toBe(said);
  const asAgent = { ...headers, Authorization: `Bearer ${token}` };
  expect((await post("console.waiting", {}, asAgent)).said).toBe("403 not_allowed");
  expect((await post("approvals.approve", { id, digest }, asAgent)).said).toBe("404 approval_not_found");
  for (const name of ["devices.offer", "console.overview", "pairing.challenge"])
    expect((await post(name, {}, { Authorization: `Bearer ${operator.token}` })).said, name).toBe("403 not_allowed");
  for (const name of ["devices.offer", "tokens.create", "approvals.prepare", "away.start"])
    expect((await post(name, {}, headers)).said, name).toBe("403 not_allowed");
  expect((await post("approvals.approve", { id }, headers)).said).toBe("400 invalid_request");
  expect((await post("approvals.approve", { id, digest: "0" }, headers)).said).toBe("409 confirmation_required");
  expect((await box.json(["approvals", "show", id])).status).toBe("awaiting_approval");

  const { cursor } = (await post("console.wait", {}, headers)).body;
  const waiting = (async () => {
    for (let after = cursor; ; ) {
      const { body, said } = await post("console.wait", { after, timeoutSeconds: 60 }, headers);
      if (!body.cursor) return said;
      after = body.cursor;
    }
  })();
  await box.run(["console", "revoke", "Phone"]);
  expect(await waiting).toBe("401 unauthorized");
  expect((await post("approvals.approve", { id, digest }, headers)).said).toBe("401 unauthorized");
  expect(box.stateBytes()).not.toContain(Cookie.split("=")[1]);
});

test("a link needs a person outside Hermes, and pairs one device, once", async () => {
  const { box, post, offer, site, local, pair } = await setUp();
  expect(await box.json(["console"])).toMatchObject({ error: { code: "confirmation_required" } });
  expect(await offer({ env: { HERMES_ACTION_INSIDE: "1" } })).toBeUndefined();
  const [replaced, code] = [await offer(), await offer()];
  const finish = (input) => post("pairing.finish", input, site(local)).then(({ said }) => said);
  expect(await finish({ code: replaced })).toBe("401 unauthorized");
  expect(await finish({ code, name: "a\u202eb" })).toBe("400 invalid_request");
  expect(await finish({ code, passkey: {} })).toBe("403 confirmation_required");
  const both = await Promise.all([finish({ code, name: "Phone" }), finish({ code, name: "Phone" })]);
  expect(both.sort()).toEqual(["200 ok", "401 unauthorized"]);

  const { cookie, headers } = await pair(`https://${TAILNET}`, "phone");
  expect(cookie).toMatch(/^__Host-.*; Path=\/; HttpOnly; Secure; SameSite=Strict$/);
  expect((await post("console.overview", {}, headers)).body.me).toBe("device:phone 2");
  expect((await box.json(["audit"])).filter(({ phase }) => phase === "device_paired")).toHaveLength(2);
});

/** Takes the stand-in off PATH, and makes a command find it where the Mac app keeps its command line. */
function asMacApp(box) {
  const standIn = join(box.root, "Tailscale");
  renameSync(join(box.root, "bin", "tailscale"), standIn);
  const source = `const redirect = (module, name, real = module[name]) => (module[name] = (path, ...rest) =>
  real(path === "/Applications/Tailscale.app/Contents/MacOS/Tailscale" ? ${JSON.stringify(standIn)} : path, ...rest));
for (const name of ["accessSync", "statSync"]) redirect(require("node:fs"), name);
redirect(require("node:child_process"), "spawn");`;
  return { NODE_OPTIONS: `${box.env.NODE_OPTIONS} --require=${box.write("mac-app.cjs", source)}` };
}

test("the link has the address at which Tailscale Serve offers the port, and its code fits a terminal", async () => {
  const { box, system, url } = await setUp();
  const Handlers = { "/": { Proxy: new URL(url).origin } };
  system.set({ serve: { Web: { [`${TAILNET}:443`]: { Handlers } } } });
  const { stdout } = await box.startInTerminal(["console"], { env: asMacApp(box) }).finished;
  expect(stdout).toContain(`https://${TAILNET}/console/pair#`);
  const rows = stripVTControlCharacters(stdout).match(/^█[█▀▄ ]{30,78}█(?=\r?$)/gm);
  // Each line holds two rows of the square.
  expect(rows).toHaveLength(Math.floor(rows[0].length / 2));
});

test("a device's request waits for a yes whatever the preset, and its yes needs the channel", async () => {
  const { box, post, pair } = await setUp("policy: {yolo: true}\napprovals: {channels: [local]}");
  const { headers } = await pair();
  const request = { prompt: script({ tool: "terminal", input: "x" }), mode: "execute" };
  expect((await post("jobs.submit", { ...request, contextFiles: ["x"] }, headers)).said).toBe("400 invalid_context");
  await post("jobs.submit", request, headers);
  const { id } = await until(async () => (await post("console.waiting", {}, headers)).body.pending[0]);
  const { digest } = (await post("console.approval", { id }, headers)).body;
  expect((await post("approvals.approve", { id, digest }, headers)).said).toBe("403 channel_not_allowed");
  expect(box.ledger("effect")).toEqual([]);
});

test("no device is paired in clear under a ts.net name", async () => {
  const { code, stdout } = await sandbox().startInTerminal(["console", "--origin", `http://${TAILNET}`]).finished;
  expect([code, stdout]).toEqual([1, expect.stringContaining("with https")]);
});

test("console starts a server that lets nobody else in, and whose page loads only its own files", async () => {
  const box = sandbox();
  installSystem(box, "darwin");
  const terminal = box.startInTerminal(["console", "--port", "0"]);
  const url = await until(() => /http:\/\/localhost:\d+/.exec(terminal.stdout)?.[0].replace("localhost", "127.0.0.1"));
  expect((await send(url, "/v1/jobs.list")).statusCode).toBe(401);
  const { statusCode, headers } = await send(url, "/console/approvals/x", {
    method: "GET",
    headers: { Host: TAILNET },
  });
  expect([statusCode, headers["content-type"]]).toEqual([200, "text/html; charset=utf-8"]);
  expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect((await send(url, "/console/", { method: "GET", headers: { Host: "example.com" } })).statusCode).toBe(421);
});

test("an agent's no to its own request is no tap of the owner's", async () => {
  const { post, pair } = await setUp();
  const { headers } = await pair();
  for (const decider of [{}, headers]) {
    const { id } = (await post("approvals.prepare", { prompt: "x" }, {})).body;
    expect((await post("approvals.reject", { id }, decider)).said).toBe("200 ok");
  }
  expect((await post("console.costs", {}, headers)).body.decisions.rejected).toBe(1);
});
