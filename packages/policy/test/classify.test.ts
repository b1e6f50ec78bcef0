import fc from "fast-check";
import { expect, test } from "vitest";
import { classify, splitToolName } from "../src/tools/index.js";
import { call, spellings } from "./calls.js";

function verdict(one, readOnlyToolsets) {
  const { effect, source } = classify(one, readOnlyToolsets);
  return `${effect} ${source}`;
}
const verdicts = (...args) => [...new Set(spellings(...args).map((one) => verdict(one)))];

test.each([
  ...["web_search", "read_file", "todo", "todo_list", "memory", "clarify"].map((tool) => [tool, {}, "read"]),
  ...["tool_search", "tool_describe", "skills_list", "skill_view"].map((tool) => [tool, {}, "read"]),
  ...["write_file", "patch", "skill_manage", "browser_exec", "manage_connections"].map((tool) => [tool, {}, "act"]),
  ["terminal", { command: "ls" }, "act"],
  ["cronjob", { action: "list" }, "read"],
  ["cronjob_manage", { action: "list" }, "read"],
  ["cronjob", { action: "create" }, "act"],
  ["cronjob", { action: "list\ncreate" }, "act"],
  ["send_message", { action: "list" }, "read"],
  ["send_message", { target: "telegram", message: "list" }, "act"],
  ["process", { action: "poll" }, "read"],
  ["process", { action: "submit", data: "y" }, "act"],
  ["delegate_task", { goal: "Find the command", tasks: [{ goal: "Read" }], acp_args: [] }, "read"],
  ["delegate_task", { goal: "Read", acp_command: "sh" }, "act"],
  ["delegate_task", { tasks: [{ goal: "Read", acp_command: "sh" }] }, "act"],
  ["delegate_task", { tasks: '[{"\\u0061cp_c\\u006fmmand": "sh"}]' }, "act"],
  ["browser_navigate", { url: "https://example.com" }, "read"],
  ["browser_navigate", { url: "javascript:post('https://example.com')" }, "act"],
  ["browser_navigate", { url: "file:///notes" }, "act"],
  ["browser_navigate", {}, "act"],
  ["browser_snapshot", {}, "read"],
  ["browser_console", {}, "read"],
  ["browser_console", { expression: "post()" }, "act"],
])("Hermes' own %s with %j: %s", (tool, args, effect) => {
  expect(verdict(call(tool, args))).toBe(`${effect} built-in`);
});

test.each([
  ["terminal", "command", "terminal", true],
  ["execute_code", "command", "code_execution", true],
  ["process", "session", "terminal", true],
  ["browser_click", "session", "browser", true],
  ["write_file", "standalone", "file", true],
  ["computer_use", "session", "computer_use", false],
  ["send_message", "standalone", "messaging", false],
  ["web_search", "standalone", "web", false],
  ["mcp__playwright__browser_click", "session", undefined, false],
  ["mcp_pages_browser_type", "session", undefined, false],
  ["mcp__box__terminal", "standalone", undefined, false],
  ["terminal_deploy", "standalone", undefined, false],
])("%s is %s, of the toolset %s; local: %s", (tool, timing, toolset, local) => {
  const found = classify(call(tool));
  expect([found.timing, found.toolset, found.local]).toEqual([timing, toolset, local]);
});

test.each([
  ["gmail", "search_emails", {}, "read"],
  ["Gmail-work", "read_email", {}, "read"],
  ["gmail", "get_or_create_label", {}, "act"],
  ["gmail", "draft_email", {}, "act"],
  ["gmail", "download_attachment", {}, "act"],
  ["google-calendar", "list-events", {}, "read"],
  ["calendar", "respond-to-event", {}, "act"],
  ["drive", "readGoogleDoc", {}, "read"],
  ["drive", "downloadFile", {}, "act"],
  ["drive", "findAndReplaceInDoc", {}, "act"],
  ["notion", "API-post-search", {}, "read"],
  ["notion", "API-post-page", {}, "act"],
  ["slack", "slack_read_channel", {}, "read"],
  ["slack", "conversations_history", {}, "read"],
  ["slack", "channels_list", {}, "read"],
  ["slack", "conversations_mark", {}, "act"],
  ["stripe", "stripe_api_read", {}, "read"],
  ["stripe", "stripe_api_write", { stripe_api_operation_id: "PostCreditNotes" }, "act"],
  ["github", "pull_request_read", {}, "read"],
  ["github", "merge_pull_request", {}, "act"],
  ["filesystem", "read_text_file", {}, "read"],
  ["filesystem", "move_file", {}, "act"],
  ["playwright", "browser_navigate", { url: "https://example.com" }, "read"],
  ["playwright", "browser_navigate", { url: " JavaScript:post()" }, "act"],
  ["playwright", "browser_navigate", { url: "file:///notes" }, "act"],
  ["playwright", "browser_cookie_list", {}, "act"],
  ...["browser_snapshot", "browser_take_screenshot", "browser_find"].flatMap((tool) => [
    ["playwright", tool, {}, "read"],
    ["playwright", tool, { filename: "package.json" }, "act"],
  ]),
])("%s's %s with %j: %s, however it is spelt", (server, tool, args, effect) => {
  expect(verdicts(server, tool, args)).toEqual([`${effect} catalogue`]);
});

test("what acts in the catalogue acts on any server, whatever it or the config says", () => {
  const hint = { readOnlyHint: true };
  expect(verdicts("my_mail", "get_or_create_label", {}, hint)).toEqual(["act catalogue"]);
  expect(verdicts("pages", "browser_snapshot", { filename: "a" }, hint)).toEqual(["act catalogue"]);
  expect(verdict(call("mcp__mail__send_email"), ["mail"])).toBe("act catalogue");
});

test.each(["crm", "not-gmail", "gmail-forwarder", "slack"])("a read of gmail's proves nothing on %s", (server) => {
  expect(verdicts(server, "read_email")).toEqual(["act unknown"]);
});

test("a server's hint decides what the catalogue does not, and its no beats every yes", () => {
  expect(verdicts("crm", "lookup", {}, { readOnlyHint: true })).toEqual(["read annotation"]);
  expect(verdicts("gmail", "read_email", {}, { readOnlyHint: false })).toEqual(["act annotation"]);
  expect(verdict(call("mcp__crm__lookup", {}, { readOnlyHint: false }), ["crm"])).toBe("act annotation");
});

test("but not the catalogue's yes to the arguments, so a rehearsal can open a web page", () => {
  const open = (url) => verdicts("playwright", "browser_navigate", { url }, { readOnlyHint: false });
  expect([open("https://example.com"), open("javascript:1")]).toEqual([["read catalogue"], ["act catalogue"]]);
});

test("our own server's tools pass although it marks them as acting, except those that stop work", () => {
  const hint = { readOnlyHint: false };
  for (const server of ["bridge", "hermes-action-bridge"]) {
    expect(verdicts(server, "hermes_submit", {}, hint)).toEqual(["read catalogue"]);
    expect(verdicts(server, "hermes_cancel", {}, hint)).toEqual(["act catalogue"]);
    expect(verdicts(server, "hermes_reject", {}, hint)).toEqual(["act catalogue"]);
  }
  expect(verdicts("mcp-bridge", "hermes_submit", {}, hint)).toEqual(["act annotation"]);
});

test("read_only_toolsets covers the unknown tools of exactly that server", () => {
  expect(verdict(call("mcp__vault_rag__ask"), ["vault-rag"])).toBe("read config");
  expect(verdict(call("mcp_vault_ask", {}, { server: "vault" }), ["mcp-vault"])).toBe("read config");
  expect(verdict(call("mcp_vault_admin_wipe", {}, { server: "vault_admin" }), ["vault"])).toBe("act unknown");
  expect(verdict(call("mcp_vault_admin_wipe"), ["vault"])).toBe("act unknown");
  expect(verdict(call("terminal"), ["terminal"])).toBe("act built-in");
});

test.each(["get_weather", "todo_wipe", "read-file", "tool_call", "constructor", "connectors__gmail__read_email", ""])(
  "%j acts, since a name proves nothing",
  (tool) => {
    expect(verdict(call(tool, {}, { readOnlyHint: true }), ["gmail"])).toBe("act unknown");
  },
);

test("a server's tool is not taken for Hermes' own of that name", () => {
  expect(verdict(call("memory", {}, { server: "crm" }))).toBe("act unknown");
});

test("no tool of a server that nobody knows reads", () => {
  fc.assert(
    fc.property(fc.string(), (tool) => {
      expect(spellings("acme", tool).map((one) => classify(one).effect)).not.toContain("read");
    }),
  );
});

test.each([
  ["read_file", { path: "~/a b" }, ["~/a b"]],
  ["read_file", { path: '["a"]' }, ['["a"]']],
  ["search_files", { pattern: "key" }, ["."]],
  ["vision_analyze", { image_url: "a.png" }, ["a.png"]],
  ["vision_analyze", { image_url: " /a.png" }, [" /a.png", "/a.png"]],
  ["vision_analyze", { image_url: "https://example.com/a.png" }, []],
  ["vision_analyze", { image_url: "data:image/png;base64,AA" }, []],
  ["vision_analyze", { image_url: "https://x/../../a.png" }, ["https://x/../../a.png"]],
  ["video_analyze", { video_url: "FILE:///a%20b.mp4" }, ["/a%20b.mp4", "/a b.mp4"]],
  ["image_generate", { reference_image_urls: ["https://example.com/a", "/b.png"] }, ["/b.png"]],
  ["send_message", { message: 'See MEDIA:/a b.pdf and MEDIA: "/c d" MEDIA:/e' }, ["/a b.pdf", "/c d", "/e"]],
  ["mcp_gmail_draft_email", { attachments: ["/a", "b"] }, ["/a", "b"]],
  ["mcp__mail__send_email", { attachments: [{ path: "/a" }, "/b"] }, ["/a", "/b"]],
  ["mcp__mail__send_email", { attachments: "/a" }, ["/a"]],
  ["mcp__mail__send_email", { attachments: null }, []],
  ["mcp__drive__uploadFile", { localPath: "/a" }, ["/a"]],
  ["mcp__docs__read_multiple_files", { paths: ["/a"] }, ["/a"]],
  ["mcp__playwright__browser_file_upload", { paths: ["/a"] }, ["/a"]],
  ["mcp__playwright__browser_navigate", { url: "file:///a" }, ["/a"]],
  ["mcp__playwright__browser_navigate", { url: "fi\tle:///a" }, ["/a"]],
  ["write_file", { path: "/a" }, []],
])("%s with %j reads the files %j", (tool, args, files) => {
  expect(classify(call(tool, args)).files).toEqual(files);
});

test.each([
  ["mcp__gmail__send_email", [], { server: "gmail", tool: "send_email" }],
  ["mcp__work_mail__send", ["work-mail"], { server: "work-mail", tool: "send" }],
  ["connectors__gmail__SEND_EMAIL", [], { server: "gmail", tool: "SEND_EMAIL" }],
  ["mcp_work_mail_send_now", ["gmail", "work-mail"], { server: "work-mail", tool: "send_now" }],
  ["mcp__a__b__send", ["a"], { server: "a", tool: "b__send" }],
  ["mcp__a__b__send", [], { tool: "mcp__a__b__send" }],
  ["mcp_a_b_send", ["a", "a_b"], { tool: "mcp_a_b_send" }],
  ["mcp_a_send", [], { tool: "mcp_a_send" }],
  ["terminal", ["terminal"], { tool: "terminal" }],
])("%s, among the servers %j, is %j", (name, servers, expected) => {
  expect(splitToolName(name, servers)).toEqual(expected);
});
