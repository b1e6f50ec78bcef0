// What it takes to open the store and run a request in this process. It is an entry of its own, so that `run` starts
// without the rest of the engine.
export { recover } from "./recover.js";
export { unlessStoreFails } from "./run/progress.js";
export { runDirectly } from "./submit.js";
export { attachWorker, startWorker } from "./worker.js";
