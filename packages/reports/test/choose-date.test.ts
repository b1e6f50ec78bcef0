import { expect, test } from "vitest";
import { chooseDate } from "../src/record/choose-date.js";

test("a date is read as people type it, and one that could be two days is refused", () => {
  const typed = [
    "2030-01-05",
    " 2030/1/5\n",
    "2030.01.05",
    "２０３０－０１－０５",
    "2030年1月5日",
    "Yesterday",
    "昨日",
  ];
  expect(typed.map((text) => chooseDate(text, "2030-01-06"))).toEqual(typed.map(() => "2030-01-05"));
  for (const text of ["01/05/2030", "1/5", "2029-02-30", "2029-13-01", "", "constructor"])
    expect(() => chooseDate(text, "2030-01-06"), text).toThrow("is not a date");
  expect(() => chooseDate("2030-01-07", "2030-01-06")).toThrow("has not begun");
});
