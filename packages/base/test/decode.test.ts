import { describe, expect, test } from "vitest";
import { decodeText } from "../src/index.js";

const TEXT = "顧客 €5\r\nnext\n";
const utf16 = (text) => Buffer.from(text, "utf16le");
const SHIFT_JIS = Buffer.from("8cda8b71", "hex");

describe("decodeText", () => {
  test.each([
    ["UTF-8", Buffer.from(TEXT)],
    ["UTF-8 with a BOM", Buffer.from(`\ufeff${TEXT}`)],
    ["UTF-16LE", utf16(`\ufeff${TEXT}`)],
    ["UTF-16BE", utf16(`\ufeff${TEXT}`).swap16()],
  ])("reads %s, whatever encoding is stated for other files", (_, bytes) => {
    expect(decodeText(bytes)).toEqual({ ok: true, text: TEXT });
    expect(decodeText(bytes, "shift_jis")).toEqual({ ok: true, text: TEXT });
  });

  test.each([
    ["shift_jis", SHIFT_JIS, "顧客"],
    ["cp932", SHIFT_JIS, "顧客"],
    ["euc-jp", Buffer.from("b8dcb5d2", "hex"), "顧客"],
    ["iso-2022-jp", Buffer.from("1b2442385c35521b2842", "hex"), "顧客"],
    ["windows-1252", Buffer.from("9380e994", "hex"), "“€é”"],
    ["utf-16le", utf16("plain"), "plain"],
  ])("reads %s only when it is stated", (encoding, bytes, text) => {
    expect(decodeText(bytes).ok).toBe(false);
    expect(decodeText(bytes, encoding)).toEqual({ ok: true, text });
  });

  test.each([
    ["NUL bytes", Buffer.from("a\0b"), "shift_jis"],
    ["UTF-32", Buffer.from("fffe000061000000", "hex"), undefined],
    ["a cut UTF-16 file", utf16("\ufeffab").subarray(0, 5), undefined],
    ["a UTF-8 BOM before other bytes", Buffer.concat([Buffer.from("\ufeff"), SHIFT_JIS]), "shift_jis"],
    ["the wrong stated encoding", Buffer.from("82", "hex"), "shift_jis"],
  ])("refuses %s", (_, bytes, encoding) => {
    expect(decodeText(bytes, encoding).ok).toBe(false);
  });
});
