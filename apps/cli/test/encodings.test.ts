import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";

const TEXT = "顧客の一覧";
const SHIFT_JIS = Buffer.from("8cda8b7182cc88ea9797", "hex");
const MARKED = [
  ["UTF-8", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
];
const dryRun = (box, ...args) => box.json(["run", "--dry-run", ...args, "x"]);

test.each(MARKED)("a config file and context in %s with a byte-order mark are read", async (_, encode) => {
  const box = sandbox("none");
  box.write("c.yaml", encode("presets: {調査: {model: 模型}}\n"));
  box.write("a.md", encode(TEXT));
  const { prompt, command } = await dryRun(box, "--config=c.yaml", "--preset=調査", "--context=a.md");
  expect(prompt).toContain(`>\n${TEXT}\n</`);
  expect(command).toContain("模型");
});

test.each([
  ["shift_jis", SHIFT_JIS, TEXT],
  ["windows-1252", Buffer.from("9380e994", "hex"), "“€é”"],
])("%s is read when it is stated, and the result names the files that it changed", async (encoding, bytes, text) => {
  const box = sandbox("none");
  box.write("docs/old.txt", bytes);
  box.write("docs/ascii.txt", "plain");
  box.write("docs/marked.txt", "\ufeff印");
  const { prompt, warnings } = await dryRun(box, "--context=docs", `--context-encoding=${encoding}`);
  expect(prompt).toContain(`>\n${text}\n</`);
  expect(prompt).toContain(">\n印\n</");
  expect(warnings).toContainEqual(expect.stringContaining(`Read as ${encoding}: docs/old.txt. `));
});

test.each([
  ["UTF-8", SHIFT_JIS, []],
  ["euc-jp", SHIFT_JIS, ["--context-encoding=euc-jp"]],
  ["shift_jis", Buffer.from("日本語"), ["--context-encoding=shift_jis"]],
])("bytes that are not %s are refused with the file and the option", async (encoding, bytes, flags) => {
  const box = sandbox("none");
  box.write("list.txt", bytes);
  expect((await dryRun(box, "--context=list.txt", ...flags)).error).toEqual({
    code: "invalid_context",
    message: `The context "list.txt" cannot be used: it is not ${encoding} text.`,
    hint: expect.stringContaining("--context-encoding"),
  });
});
