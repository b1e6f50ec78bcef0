import fc from "fast-check";
import { expect, test } from "vitest";
import { parseArguments } from "../src/arguments/parse.js";
import { COMMANDS } from "../src/catalogue/index.js";

const ODD = ["--", "-", "", "--=", "---", "-=", "-hf", "-f=x", "--__proto__", "--constructor=1", "- x", "--a b", "no"];

const commandLine = fc.constantFrom(...COMMANDS).chain((command) => {
  const flags = ["help", ...Object.keys(command.options)].map((name) => `--${name}`);
  const text = fc.oneof(fc.string({ unit: "binary", maxLength: 4 }), fc.constantFrom(...ODD));
  const flag = fc.constantFrom(...flags);
  const inline = fc.tuple(flag, text).map((pair) => pair.join("="));
  return fc.tuple(fc.constant(command), fc.array(fc.oneof(flag, inline, text), { maxLength: 5 }));
});

test("every command parses or refuses any words, and neither drops a word nor makes one up", () => {
  const property = fc.property(commandLine, ([command, argv]) => {
    let args: ReturnType<typeof parseArguments>;
    try {
      args = parseArguments(command, argv);
    } catch (error) {
      expect(error.code).toBe("invalid_request");
      return;
    }
    const valued = Object.keys(command.options).filter((name) => command.options[name].value);
    const texts = [...args.words, ...valued.flatMap((name) => [args.text(name) ?? [], ...args.groups(name)].flat())];
    expect(texts.filter((text) => !argv.some((word) => word.endsWith(text)))).toEqual([]);
    expect(argv.filter((word) => !word.startsWith("-") && !texts.includes(word))).toEqual([]);
    const afterDashes = argv.includes("--") ? argv.slice(argv.indexOf("--") + 1) : [];
    expect(args.words.slice(args.words.length - afterDashes.length)).toEqual(afterDashes);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
