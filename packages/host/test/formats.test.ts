import { parseHermesConfig } from "@hermes-action/runtime/home";
import { expect, test } from "vitest";
import { bannedInConfig } from "../dist/manifest/banned.js";
import { plainSchedule } from "../dist/manifest/schedule.js";
import { host } from "./set-up.js";

const parse = (text) => parseHermesConfig(text, "c.yaml");

test("schedules have one spelling, and those that Hermes refuses have none", () => {
  const plain = {
    "Every 2 hours": "every 120m",
    " 0  6 * * 1-5": "0 6 * * 1-5",
    "*/5 0,12 29 2 7": "*/5 0,12 29 2 7",
    "2030-01-31T09:00+09:00": "2030-01-31T00:00:00.000Z",
  };
  expect(Object.keys(plain).map(plainSchedule)).toEqual(Object.values(plain));
  const refused = [
    "@daily",
    "0 9 * * MON",
    "0 9 * *",
    "0 0 9 * * *",
    "60 * * * *",
    "0 0 30 2 *",
    "0 0 30 2 1",
    "*/0 * * * *",
    "every 0m",
    "30m",
    "2030-02-30T09:00Z",
    "2030-01-31T09:00",
    "０ 6 * * *",
  ];
  expect(refused.filter(plainSchedule)).toEqual([]);
});

test("a ban is found wherever Hermes chooses a model, and nowhere else", () => {
  const config = parse(`model: Qwen/Qwen3
fallback_model: {provider: moonshot}
providers: {cheap: {api: "https://api.z.ai/v4"}, deepseek: {}}
custom_providers: [{name: x, key_env: DASHSCOPE_API_KEY}]
delegation: {model: kimi-k2}
moa: {presets: {a: {reference_models: [{model: glm-5}]}}}
tts: {provider: edge, minimax: {model: minimax-speech}}
mcp_servers: {notes: {env: {model: kimi}}}
agent: {personalities: {x: You dislike deepseek}}
`);
  const lines = bannedInConfig(config, ["qwen", "kimi", "zai", "deepseek", "minimax"]).map((finding) =>
    Number(finding.split(":")[1]),
  );
  expect(lines.sort()).toEqual([1, 2, 3, 3, 4, 5, 6]);
});

test("numbers in quotes give the same plan as plain ones", async () => {
  const quoted = `version: "1"
profiles:
  news:
    max_turns: "20"
    telegram: {token_env: NEWS_BOT_TOKEN, allowed_users: ["123"], home_channel: "-100456"}
    api_server: {port: "8700", key_env: HERMES_API_KEY}
budget: {monthly_usd: "12.50"}
`;
  const machine = host({ manifest: quoted });
  const plan = await machine.json("plan");
  machine.own("host.yaml", quoted.replaceAll('"', ""));
  expect(plan.error).toBeUndefined();
  expect(JSON.stringify(plan)).toContain("max_turns");
  expect(plan).toEqual(await machine.json("plan"));
});
