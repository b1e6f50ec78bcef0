// An entry of its own, so that a run on the command line loads no HTTP client.
export { HermesApi } from "./adapter.js";
export { inspectServer, type ServerFacts } from "./inspect.js";
