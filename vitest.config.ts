import { defineConfig } from "vitest/config";

// Tests start real processes and wait for their events; these limits only end a hang.
const quick = { testTimeout: 90_000, hookTimeout: 90_000 };
const slow = { testTimeout: 400_000, hookTimeout: 400_000 };
// Tests keep their state in sandboxes, so files can share a process, and Node can load what is built.
const sharing = {
  isolate: false,
  globalSetup: ["fixtures/dist/code-cache/set-up.js"],
  server: { deps: { external: [/\/dist\//] } },
};

export default defineConfig({
  test: {
    maxWorkers: 4,
    tags: [{ name: "slow", description: "Left out of .ci/run, which must end within 15 minutes on two cores." }],
    projects: [
      {
        test: {
          name: "default",
          include: [
            "{packages,apps}/*/test/**/*.test.ts",
            "test/*.test.ts",
            "test/{actions,mcp,phone,pipelines,remote,soak,warm}/*.test.ts",
          ],
          ...sharing,
          ...quick,
        },
      },
      {
        test: {
          name: "contract",
          include: [
            "test/actions/*.test.ts",
            "test/pipelines/template.test.ts",
            "test/warm/real.test.ts",
            "packages/runtime/test/plugin.test.ts",
          ],
          setupFiles: ["test/actions/needs-real-hermes.ts"],
          ...slow,
        },
      },
      { test: { name: "console", include: ["test/console/*.test.ts"], ...sharing, ...quick } },
      { test: { name: "install", include: ["test/install/*.test.ts"], ...slow } },
      { test: { name: "clients", include: ["test/clients/*.test.ts"], ...quick } },
    ],
  },
});
