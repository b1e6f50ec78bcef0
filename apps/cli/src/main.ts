#!/usr/bin/env node
import { enableCompileCache } from "./compile-cache.js";

// A reader that has gone (`| head`, a closed terminal) must not keep us from stopping Hermes and recording the run.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE" || error.code === "EIO") return;
  process.stderr.write(`error: The output could not be written: ${error.message}\n`);
  process.once("exit", (code) => process.exit(code || 1));
});
process.stderr.on("error", () => {});

// The cache serves only what is loaded after this call.
enableCompileCache(process.env);
import("./dispatch.js").then(async ({ dispatch }) => {
  process.exitCode = await dispatch(process.argv.slice(2));
});
