import { describe, expect, test } from "vitest";
import { decodeText } from "../src/index.js";

const TEXT = "顧客 €5\r\nnext\n";
const utf16 = (text) => Buffer.from(text, "utf16le");
const SHIFT_JIS = Buffer.from("8cda8b71", "hex");

describe("decodeText", () => {
  test.each([
    ["utf-8", Buffer.from(`\ufeff${TEXT}`)],
    ["utf-16le", utf16(`\ufeff${TEXT}`)],
    ["utf-16be", utf16(`\ufeff${TEXT}`).swap16()],
  ])("reads %s by its mark, whatever encoding is stated for other files", (encoding, bytes) => {
    expect(decodeText(bytes)).toEqual({ ok: true, text: TEXT, encoding });
    expect(decodeText(bytes, "shift_jis")).toEqual({ ok: true, text: TEXT, encoding });
  });

  test("reads UTF-8 where nothing is marked or stated", () => {
    expect(decodeText(Buffer.from(TEXT))).toEqual({ ok: true, text: TEXT, encoding: "utf-8" });
  });

  test.each([
    ["shift_jis", SHIFT_JIS, "顧客"],
    ["euc-jp", Buffer.from("b8dcb5d2", "hex"), "顧客"],
    ["iso-2022-jp", Buffer.from("1b2442385c35521b2842", "hex"), "顧客"],
    ["windows-1252", Buffer.from("9380e994", "hex"), "“€é”"],
    ["utf-16le", utf16("plain"), "plain"],
  ])("reads %s when it is stated", (encoding, bytes, text) => {
    expect(decodeText(bytes, encoding)).toEqual({ ok: true, text, encoding });
  });

  test.each([
    ["Shift_JIS that is not stated", SHIFT_JIS, undefined],
    ["EUC-JP that is not stated", Buffer.from("b8dcb5d2", "hex"), undefined],
    ["windows-1252 that is not stated", Buffer.from("9380e994", "hex"), undefined],
    ["UTF-16 that is not marked", utf16("plain"), undefined],
    ["NUL bytes", Buffer.from("a\0b"), "shift_jis"],
    ["UTF-32", Buffer.from("fffe000061000000", "hex"), undefined],
    ["a cut UTF-16 file", utf16("\ufeffab").subarray(0, 5), undefined],
    ["a UTF-8 BOM before other bytes", Buffer.concat([Buffer.from("\ufeff"), SHIFT_JIS]), "shift_jis"],
    ["the wrong stated encoding", Buffer.from("82", "hex"), "shift_jis"],
    ["a byte that the stated encoding lacks", Buffer.from("81", "hex"), "windows-1252"],
  ])("refuses %s", (_, bytes, encoding) => {
    expect(decodeText(bytes, encoding).ok).toBe(false);
  });
});
