import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const folder = new URL("../.changeset/", import.meta.url);
const READABLE = /^---\n(["']@hermes-action\/[\w-]+["']: (patch|minor|major)\n)+---\n+\S/;

test("every changeset has front matter that the release tool can read", () => {
  const names = readdirSync(folder).filter((name) => name.endsWith(".md") && name !== "README.md");
  expect(names.filter((name) => !READABLE.test(readFileSync(new URL(name, folder), "utf8")))).toEqual([]);
});
