export { type Applied, applyHost, type Reviewer } from "./apply.js";
export { awaitedSecrets } from "./awaited-secrets.js";
export type { ChangeView } from "./change/change.js";
export type { Outcome } from "./change/perform.js";
export { initHost } from "./init.js";
export { PLATFORMS } from "./machine/machine.js";
export { KEY_FIX, KEY_NOTICE_MS, OPERATOR_FIX, tailnetOrigin } from "./machine/tailscale.js";
export { banSources, findBanned } from "./manifest/banned.js";
export { improvementFaults } from "./manifest/improvement-rules.js";
export { type HostFiles, type HostSource, loadHost, manifestPath } from "./manifest/load.js";
export { effectiveProfile, type Manifest, type Model, type Profile } from "./manifest/schema.js";
export { type HostOptions, type PlanView, planHost } from "./plan.js";
export { rollBackHost } from "./rollback.js";
export {
  type AddedServer,
  addServer,
  type ChosenServer,
  chooseServer,
  type ServerToAdd,
} from "./servers/add.js";
export { SERVER_CATALOGUE } from "./servers/catalogue.js";
export { connectionTo, type SurveyedTool, surveyTools } from "./servers/survey.js";
export { readAnswers } from "./setup/answers.js";
export { type Dialogue, left, type Question } from "./setup/interview.js";
export { type Guide, type SetUpHost, setUpHost } from "./setup/set-up.js";
export {
  type Move,
  modelAsker,
  type NamedModel,
  type ProfileModels,
  profileModels,
  substituteModels,
} from "./substitute-model.js";
export { switchModel } from "./switch-model.js";
export { type TailnetHealth, tailnetHealth } from "./tailnet-health.js";
export { exportHost, importHost } from "./transfer.js";
export { verifyHost } from "./verify.js";
