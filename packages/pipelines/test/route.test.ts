import { expect, test } from "vitest";
import { chooseRoute } from "../src/route.js";

const choose = (answer) => chooseRoute(answer, ["pm", "dev", "dev-ops", "営業", "c++"], "decide");

test.each([
  ["pm is busy.\r\nRoute: dev\r\n", "dev"],
  ["- **ROUTE:** `dev-ops`.", "dev-ops"],
  ["Route: pm\nOn second thought:\nRoute: dev (the build is broken)", "dev"],
  ["Ｒｏｕｔｅ：営業", "営業"],
  ["Route: c++", "c++"],
  ["The development budget is fine; this is for PM.", "pm"],
  ["これはdevに任せます。", "dev"],
  ["dev has mended it.\nRoute: None.", undefined],
  ["There is nothing for dev to do. Route: none", undefined],
  ["Route: dev\nNo, it has mended itself, so **route: none**.", undefined],
  ["dev is away.\n1. Final route: pm", "pm"],
  ["Route: pm\nThe broken route: /dev/login", "pm"],
])("%j goes to %s", (answer, preset) => {
  expect(choose(answer)).toBe(preset);
});

test.each(["Either pm or dev.", "Route: pm, dev", "dev saw it.\nRoute: finance", "The developer.", "Route: NAME", ""])(
  "%j is not guessed at",
  (answer) => {
    expect(() => choose(answer)).toThrow(expect.objectContaining({ code: "route_failed" }));
  },
);
