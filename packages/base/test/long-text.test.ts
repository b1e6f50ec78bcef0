import { expect, test } from "vitest";
import { clipToBytes, freeBuffer, LONG_TEXT, piecesOf } from "../src/index.js";

const TEXT = "a語🙂".repeat(LONG_TEXT / 4);

test("pieces make up the text, and none ends inside a character", () => {
  const pieces = [...piecesOf(`x${TEXT}`)];
  expect([pieces.length > 1, pieces.join("") === `x${TEXT}`]).toEqual([true, true]);
  expect(pieces.filter((piece) => !piece.isWellFormed())).toEqual([]);
});

test("a long text is clipped at the last whole character", () => {
  const dropped = (extra) => LONG_TEXT + extra - Buffer.byteLength(clipToBytes(TEXT, LONG_TEXT + extra));
  expect([0, 1, 2, 3, 4, 5, 6, 7].map(dropped)).toEqual([0, 0, 1, 2, 0, 1, 2, 3]);
});

test("a large buffer is freed, and one from the shared pool is left", () => {
  const buffers = [Buffer.alloc(LONG_TEXT), Buffer.from("small")];
  buffers.forEach(freeBuffer);
  expect(buffers.map(({ length }) => length)).toEqual([0, 5]);
});
