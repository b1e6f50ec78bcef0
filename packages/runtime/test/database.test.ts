import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { readDatabase } from "../dist/home/database.js";

test("a database that has been read can be written at once", () => {
  const path = join(sandbox("none").root, "calls.db");
  const writer = new DatabaseSync(path, { timeout: 0 });
  writer.exec("CREATE TABLE calls (cost)");
  const costs = () => readDatabase(path, ({ all }) => all("SELECT cost FROM calls").map(({ cost }) => cost));
  expect(costs()).toEqual([]);
  writer.exec("INSERT INTO calls VALUES (1)");
  expect(costs()).toEqual([1]);
  writer.close();
});
