import { characterBoundary } from "@hermes-action/base";
import { expect, test } from "vitest";
import { partOf } from "../src/views/jobs.js";

test("an answer comes in parts from any character on, and from nowhere else", () => {
  const stdout = 'secret語\0"🙂\n'.repeat(3);
  const all = Buffer.from(stdout);
  const partAt = (offset, bytes) => partOf(stdout, { offset, bytes });
  for (let offset = 0; offset < all.length + 10; offset++) {
    for (const bytes of [0, 5, 60_000]) {
      if (characterBoundary(all, offset) !== offset) expect(() => partAt(offset, bytes)).toThrow(`offset ${offset}`);
      else expect(partAt(offset, bytes)).toBe(all.toString("utf8", offset, characterBoundary(all, offset + bytes)));
    }
  }
});
