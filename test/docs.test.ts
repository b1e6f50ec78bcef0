import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../apps/cli/src/catalogue.js";
import { sandbox } from "../fixtures/dist/vitest.js";
import { DEFAULTS, loadConfig } from "../packages/config/dist/index.js";
import { loadHost } from "../packages/host/dist/index.js";

const root = join(import.meta.dirname, "..");
const read = (path) => readFileSync(join(root, path), "utf8");
const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  "SECURITY.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map((match) => match[1]);
const anchors = (page) =>
  read(page)
    .match(/^#+ .*/gm)
    .map((heading) =>
      heading
        .replace(/[^\w -]/g, "")
        .trim()
        .toLowerCase()
        .replaceAll(" ", "-"),
    );

test("every link between pages leads somewhere", () => {
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(root, target)) && (!anchor || anchors(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("every YAML example is valid, and the listed defaults are the defaults", () => {
  const box = sandbox("none");
  const load = (yaml) => loadConfig({ cwd: box.project, env: box.env, configPath: box.write("c.yaml", yaml) }).config;
  for (const yaml of PAGES.flatMap((page) => blocks(page, "ya?ml"))) {
    if (yaml.startsWith("# host.yaml"))
      loadHost({
        cwd: box.project,
        env: box.env,
        file: box.write("host.yaml", yaml.includes("version:") ? yaml : `version: 1\n${yaml}`),
      });
    else load(yaml);
  }
  expect(load(blocks("docs/configuration.md", "yaml")[0])).toEqual(DEFAULTS);
});

test.each(PAGES.flatMap((page) => blocks(page, "js").map((code) => [page, code])))(
  "the script in %s runs",
  async (_, code) => {
    const box = sandbox();
    box.write("README.md", "text");
    symlinkSync(join(root, "apps/cli/node_modules"), join(box.project, "node_modules"));
    expect(await box.spawn("node", [box.write("example.mjs", code)]).finished).toMatchObject({ code: 0, stderr: "" });
  },
);

test("every command, option and error code is documented", () => {
  const words = COMMANDS.flatMap(({ name, options }) => [
    `\`${name}`,
    ...Object.entries(options).map(([flag, { short }]) => (short ? `-${short}` : `--${flag}`)),
  ]);
  expect(words.filter((word) => !read("docs/cli.md").includes(word))).toEqual([]);
  const codes = [...read("packages/base/src/errors.ts").matchAll(/^ {2}\| "(\w+)"/gm)].map((match) => match[1]);
  expect(codes.length).toBeGreaterThan(20);
  expect(codes.filter((code) => !read("docs/library.md").includes(`\`${code}\``))).toEqual([]);
});
