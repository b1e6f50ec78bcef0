import { expect, test } from "vitest";
import { assertNotBanned } from "../src/index.js";
import { detectRisks } from "../src/risks.js";

test.each([
  ["Publish the article", "記事を公開して", "publish_external"],
  ["Send a message to the team on Slack", "Ｓｌａｃｋでメッセージを送って", "send_message"],
  ["Email the customers", "顧客全員にメールを送信して", "send_email"],
  ["Delete the old rows", "古い行を削除して", "delete"],
  ["Refund the order", "請求書を支払って", "payment"],
  ["Push the branch", "ブランチをﾌﾟｯｼｭして", "git_push"],
  ["Rotate the API keys", "パスワードを変更して", "credential_change"],
])("%s, %s: %s", (english, japanese, risk) => {
  expect(detectRisks(english)).toEqual([risk]);
  expect(detectRisks(japanese)).toEqual([risk]);
});

test.each(["hello", "Explain the postgres payload", "設計を説明して"])("%s has no risk", (request) => {
  expect(detectRisks(request)).toEqual([]);
});

test.each([
  ["deepseek", { provider: "Deep-Seek" }],
  ["DeepSeek", { provider: "openrouter", model: "tngtech/DeepSeek-R1T-Chimera:free" }],
  ["deepseek", { model: "us.deepseek.r1-v1:0" }],
  ["kimi", { provider: "moonshot-cn" }],
  ["moonshot", { model: "moonshotai/kimi-k2" }],
  ["zai", { model: "z-ai/glm-4.6" }],
  ["zai", { provider: "custom:zhipu" }],
  ["minimax", { provider: "minimax_oauth" }],
  ["xiaomi", { model: "MiMo-V2-Pro" }],
  ["qwen", { provider: "alibaba-coding-plan" }],
  ["qwen", { model: "Qwen3-235B" }],
  ["stepfun", { model: "step-3.5-flash" }],
  ["acme", { provider: "ACME" }],
  ["acme", { model: "acme/large" }],
  ["gpt-4", { model: "gpt-4" }],
])("the entry %s bans %j", (entry, choice) => {
  expect(() => assertNotBanned(choice, [entry])).toThrow(expect.objectContaining({ code: "banned_provider" }));
});

test.each([
  ["gpt-4", { model: "gpt-4o" }],
  ["zai", { provider: "xai-oauth", model: "bonzai-7b" }],
  ["xiaomi", { model: "mimosa-1" }],
  ["stepfun", { model: "two-step-reasoner" }],
  [".*", { model: "anything" }],
])("the entry %s lets %j pass", (entry, choice) => {
  expect(() => assertNotBanned(choice, [entry])).not.toThrow();
});
