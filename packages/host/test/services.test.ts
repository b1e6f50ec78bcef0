/** @module-tag slow */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { parsePlist } from "@hermes-action/fixtures/host";
import { expect, onTestFinished, test } from "vitest";
import { systemd } from "../dist/machine/systemd.js";
import { bare, freePort, host, SECRETS } from "./set-up.js";

const [PORT, OTHER_PORT] = await Promise.all([freePort(), freePort()]);
const SERVE = `serve: {port: ${PORT}}`;
const ALL = `services: {gateway: true, ${SERVE}, watch: , tailscale: {}}`;
const SITE = "mini.example.ts.net:443";
const running = ({ system }) =>
  Object.entries(system.read().services ?? {}).flatMap(([id, service]) =>
    service.running ? `${id} ${service.starts}` : [],
  );

test.each([
  ["darwin", "Library/LaunchAgents", ["ai.hermes.gateway-news", "hermes-action.serve", "hermes-action.watch"]],
  [
    "linux",
    ".config/systemd/user",
    ["hermes-gateway-news.service", "hermes-action-serve.service", "hermes-action-watch.service"],
  ],
])(
  "on %s, services start last, restart on a change, and go with a rollback",
  async (platform, folder, [gateway, serve, watch]) => {
    const machine = host({ platform, manifest: bare("{max_turns: 1}", ALL) });
    const units = join(machine.box.home, folder);
    const { changes } = await machine.apply();
    expect(changes.slice(-4).map(({ target }) => target.split(":")[0])).toEqual([
      "news",
      "service serve",
      "service watch",
      "Tailscale Serve",
    ]);
    expect(running(machine).sort()).toEqual([`${gateway} 1`, `${serve} 1`, `${watch} 1`].sort());
    expect(
      readdirSync(units)
        .map((name) => readFileSync(join(units, name), "utf8"))
        .join(),
    ).not.toContain("-secret");
    expect(machine.system.read().serve.Web).toEqual({
      [SITE]: { Handlers: { "/": { Proxy: `http://127.0.0.1:${PORT}` } } },
    });

    machine.own(
      "host.yaml",
      bare("{max_turns: 2}", ALL.replace(PORT, OTHER_PORT).replace("watch: ,", "watch: false,")),
    );
    expect(
      (await machine.apply()).changes.map(({ action, target }) => `${action} ${target.split(/: (?=\/)| \S+$/)[0]}`),
    ).toEqual([
      "remove service watch",
      "update news: config.yaml",
      "restart news: gateway",
      "update service serve",
      "update Tailscale Serve: port",
    ]);
    expect(running(machine).sort()).toEqual([`${gateway} 2`, `${serve} 2`].sort());

    expect((await machine.run("rollback", "--yes")).code).toBe(0);
    machine.own("host.yaml", bare("{max_turns: 1}", ALL));
    expect(await machine.plan()).toEqual([]);
    expect(running(machine)).toContain(`${gateway} 3`);
    machine.own("host.yaml", bare("{max_turns: 1}"));
    await machine.apply();
    expect([running(machine), readdirSync(units), machine.system.read().serve.Web[SITE].Handlers]).toEqual([
      [],
      [],
      {},
    ]);
    expect(machine.system.calls().join()).not.toContain("funnel");
  },
);

test("the plist's command really serves, with nothing but the plist's environment", async () => {
  const port = await freePort();
  const machine = host({ platform: "darwin", manifest: `version: 1\nservices: {serve: {port: ${port}}}` });
  const config = machine.own(`a <b> & "c" 設定/config.yaml`, "");
  await machine.apply("--config", config, "--file", join(machine.directory, "host.yaml"));
  const plist = parsePlist(
    readFileSync(join(machine.box.home, "Library/LaunchAgents/hermes-action.serve.plist"), "utf8"),
  );
  expect(plist).toMatchObject({ KeepAlive: true, RunAtLoad: true, ProgramArguments: expect.arrayContaining([config]) });
  expect(plist.MaterializeDatalessFiles).toBe(true);
  expect((await machine.verify())["service:serve"]).toMatch(/^fail: It does not answer/);

  const variables = Object.entries(plist.EnvironmentVariables).map((pair) => pair.join("="));
  await machine.box
    .spawn("/usr/bin/env", ["-i", ...variables, ...plist.ProgramArguments], { cwd: plist.WorkingDirectory })
    .printed("Listening");
  expect((await machine.verify())["service:serve"]).toMatch(/^pass/);
  expect((await fetch(`http://127.0.0.1:${port}/mcp`, { method: "POST" })).status).toBe(401);
});

test.skipIf(!existsSync("/usr/bin/systemd-analyze"))(
  "systemd takes a unit with awkward paths, and reads them as they are",
  () => {
    const { box } = host();
    const program = box.write("100% a b/$node", "#!/bin/sh\n", 0o755);
    const unit = {
      description: "50%",
      command: [program, 'say "$HOME" \\ %h'],
      env: { A: 'x "y" %u' },
      directory: join(program, ".."),
    };
    const path = box.write("a.service", systemd({}).render(unit));
    const analyze = (env) =>
      spawnSync("/usr/bin/systemd-analyze", ["verify", "--man=no", path], {
        encoding: "utf8",
        env: { ...box.env, ...env },
      });
    const { status, stderr } = analyze();
    expect([status, stderr.split("\n").filter((line) => line.includes("a.service"))]).toEqual([0, []]);
    expect(analyze({ SYSTEMD_LOG_LEVEL: "debug" }).stdout).toContain('Environment: A=x "y" %u');
  },
);

test("a Hermes with one shared gateway gets one, which restarts for any profile and reports each bot", async () => {
  const news = "{telegram: {token_env: NEWS_BOT_TOKEN, allowed_users: [1]}}";
  const machine = host({ version: "0.23.4", manifest: bare(news, "  pm: {}\nservices: {gateway: true}") });
  machine.write("config.yaml", "gateway:\n  multiplex_profiles: false\n", "default");
  await machine.apply();
  machine.own("host.yaml", bare(news, "  pm: {max_turns: 5}\nservices: {gateway: true}"));
  await machine.apply("--profile", "pm");
  expect(running(machine)).toEqual(["hermes-gateway.service 2"]);
  const state = JSON.parse(machine.read("gateway_state.json", "default"));
  const error_message = `The token \`${SECRETS.NEWS_BOT_TOKEN}\` was rejected at /bot1:${"a".repeat(35)}/getMe`;
  Object.assign(state.platforms["news:telegram"], { state: "fatal", error_message });
  machine.write("gateway_state.json", JSON.stringify(state), "default");
  expect(await machine.verify()).toMatchObject({
    drift: expect.stringMatching(/^pass/),
    "gateway:pm": expect.stringMatching(/^pass: .*shared/),
    "gateway:news": expect.stringMatching(
      /^fail: Its bot is fatal: The token `\*+` was rejected at \/bot\*+\/getMe.*-p default gateway restart/,
    ),
  });
});

test("where multiplex_profiles is retired, a profile keeps its own gateway by standing alone", async () => {
  const layout = (name) => bare("{}", `  default: {}\nservices: {gateway: {layout: ${name}}}`);
  const machine = host({ version: "0.21.5", manifest: layout("per-profile") });
  expect((await machine.apply()).notices).toEqual([expect.stringContaining("calls temporary")]);
  expect([running(machine).sort(), await machine.plan()]).toEqual([
    ["hermes-gateway-news.service 1", "hermes-gateway.service 1"],
    [],
  ]);
  machine.own("host.yaml", layout("shared"));
  await machine.apply();
  expect(running(machine)).toEqual(["hermes-gateway.service 2"]);
  expect(JSON.parse(machine.read("gateway_state.json", "default")).served_profiles).toEqual(["default", "news"]);
});

test("without a session the services fail with the step to take, and the next apply finishes them and the restart", async () => {
  const machine = host({ platform: "darwin", manifest: bare("{}", "services: {gateway: true}") });
  await machine.apply();
  machine.own("host.yaml", bare("{max_turns: 3}", `services: {gateway: true, ${SERVE}, tailscale: true}`));
  machine.system.set({ noSession: true });
  const { stderr } = await machine.run("apply", "--yes");
  expect(stderr).toMatch(/\[failed] create service serve.*\n.*\n.*graphical login.*\n\[skipped] create Tailscale/);
  machine.system.set({ noSession: false });
  expect((await machine.apply()).changes.map(({ action }) => action)).toEqual(["restart", "update", "create"]);
});

test("Tailscale: another's site is left, ours is taken off Funnel, and other paths stay", async () => {
  const machine = host({ manifest: `version: 1\nservices: {${SERVE}, tailscale: true}`, config: "" });
  machine.system.set({ tailscaleDown: true });
  expect((await machine.apply()).missing).toEqual([
    { what: "Tailscale", detail: "Tailscale is not up (Stopped). Run `tailscale up`." },
  ]);
  const theirs = { "/": { Proxy: "http://127.0.0.1:3000" }, "/docs": { Path: "/srv" } };
  machine.system.set({ tailscaleDown: false, serve: { Web: { [SITE]: { Handlers: theirs } } } });
  expect(await machine.plan()).toEqual(["conflict Tailscale Serve: port 443"]);
  await machine.apply("--force");
  machine.system.set({ serve: { ...machine.system.read().serve, AllowFunnel: { [SITE]: true } } });
  await machine.apply();
  await machine.run("rollback", "--yes");
  expect(machine.system.read().serve).toMatchObject({
    AllowFunnel: {},
    Web: { [SITE]: { Handlers: { "/docs": { Path: "/srv" } } } },
  });
  expect(machine.system.read().serve.AllowFunnel[SITE]).toBeUndefined();
});

test("the other system can be previewed, and not applied", async () => {
  const { box } = host({ platform: "linux", manifest: bare("{}", "services: {watch: true}") });
  expect((await box.run(["host", "plan", "--verbose", "--platform", "darwin"])).stdout).toContain(
    "<key>KeepAlive</key>",
  );
  expect((await box.json(["host", "apply", "--yes", "--platform", "darwin"])).error.message).toContain(
    "need launchctl",
  );
  expect(box.ledger("admin")).toEqual([]);
});

test("a new token restarts the server, and a site that has replaced ours stays", async () => {
  const machine = host({ manifest: `version: 1\nservices: {${SERVE}, tailscale: true}`, config: "" });
  await machine.apply();
  machine.secrets({ HERMES_ACTION_TOKEN: `${SECRETS.HERMES_ACTION_TOKEN}2` });
  machine.system.set({ serve: { Web: { [SITE]: { Handlers: { "/": { Proxy: "http://127.0.0.1:3000" } } } } } });
  expect((await machine.apply()).changes.map(({ action }) => action)).toEqual(["restart", "conflict"]);
  machine.own("host.yaml", `version: 1\nservices: {${SERVE}}`);
  expect([running(machine), await machine.plan()]).toEqual([["hermes-action-serve.service 2"], []]);
});

test("another program on the server's port is not shown to the tailnet", async () => {
  const other = createServer();
  await new Promise((resolve) => other.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => other.close());
  const machine = host({
    manifest: `version: 1\nservices: {serve: {port: ${other.address().port}}, tailscale: true}`,
    config: "",
  });
  expect((await machine.run("apply", "--yes")).stderr).toMatch(/EADDRINUSE.*\n.*\n\[skipped] create Tailscale/);
  expect([running(machine), machine.system.read().serve]).toEqual([[], undefined]);
});

test("verify gives the machine's name on the tailnet", async () => {
  const machine = host({ manifest: `version: 1\nservices: {${SERVE}, tailscale: true}`, config: "" });
  expect((await machine.verify()).tailscale).toContain("Coding agents use https://mini.example.ts.net/mcp");
});
