export { amount, type BudgetSettings, budgetSchema } from "./budget.js";
export { check, checkYaml, formatPath, type KeyPath } from "./check.js";
export { type Config, DEFAULTS, type EffectivePreset, effectivePreset } from "./defaults.js";
export { explainConfig, type NotApplied, type Setting } from "./explain.js";
export {
  findProjectFile,
  inspectProject,
  type LoadedConfig,
  loadConfig,
  loadOwnConfig,
  loadUserConfig,
  PROJECT_FILE,
  userConfigPath,
} from "./load.js";
export { localeOf, userLocale } from "./locale.js";
export { DEFAULT_RESULTS_FOLDER, needsOf, type Pipeline, type PipelineStep, repositoryOf } from "./pipelines.js";
export type { ConfigInput } from "./schema.js";
export { readSecrets, secretNames, secretsPath } from "./secrets.js";
export { key, section, someOf } from "./shapes.js";
export { writeStarterConfig } from "./starter.js";
export { grantTrust, isTrusted, revokeTrust } from "./trust-store.js";
export * as values from "./values.js";
export { readYamlFile } from "./yaml-file.js";
