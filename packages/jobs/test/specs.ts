export const actor = { principal: "me", transport: "cli" };

const environment = { env: {}, secretsPath: "", secretNames: [], depth: 0 };
const settings = {
  command: "hermes",
  cwd: "/",
  skills: [],
  source: "s",
  maxTurns: 1,
  timeoutSeconds: 1,
  killGraceSeconds: 1,
};

function runIn(mode) {
  const labels = { preset: "default", yolo: false, detectedRisks: [], withheldToolsets: [], forwardYolo: false };
  const decision = { mode, requestedMode: mode, enforcement: "none", ...labels };
  return { request: "r", context: [], prompt: "p", decision, settings };
}

const policyFor = (ms) => ({ channels: ["local"], ttlMs: ms, pendingMs: ms, configOrigin: "inline" });

export const job = (mode = "plan") => ({ run: runIn(mode), environment, warnings: [] });

/** A job that leaves an approval. */
export const draft = (ms) => ({
  ...job("request-approval"),
  approval: { policy: policyFor(ms), preparation: runIn("request-approval"), execution: runIn("execute") },
});

/** An approval that waits for `ms`, and whose job may wait as long. */
export const task = (ms) => ({
  subject: { kind: "task", run: runIn("execute"), preparation: runIn("request-approval") },
  summary: {
    requestedMode: "execute",
    effectiveMode: "execute",
    presetName: "default",
    detectedRisks: [],
    promptFingerprint: "f",
  },
  policy: policyFor(ms),
  command: "hermes",
  cwd: "/",
  environment,
});

export const report = (fields) => ({ stdout: "", stderr: "", truncated: false, warnings: [], ...fields });
