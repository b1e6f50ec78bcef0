import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkServiceKey } from "../src/setup/service-keys.js";

test("a service that never answers holds up the set-up for ten seconds", async () => {
  vi.useFakeTimers();
  const fetching = vi.spyOn(globalThis, "fetch").mockImplementation(async (_, { signal }) => {
    await once(signal, "abort");
    throw signal.reason;
  });
  onTestFinished(() => {
    fetching.mockRestore();
    vi.useRealTimers();
  });
  const warn = vi.fn();
  checkServiceKey("NOTION_TOKEN", "ntn_key", { warn, during: (_, work) => work, signal: new AbortController().signal });
  await vi.advanceTimersByTimeAsync(9999);
  expect(warn).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(warn).toHaveBeenCalledWith("Notion gave no answer, so NOTION_TOKEN is kept without a check.");
});
