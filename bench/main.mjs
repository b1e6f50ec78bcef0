// The benchmarks. The tables go to stdout and progress to stderr; docs/dev/benchmarks.md explains the method.
import { MEASURES } from "./measures.mjs";
import { readOptions, USAGE } from "./options.mjs";
import { describeRun, table } from "./report.mjs";
import { disposeScenes } from "./scene.mjs";

let options;
try {
  options = readOptions(process.argv.slice(2));
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}
if (options.help) {
  console.log(USAGE);
  process.exit(0);
}

for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => disposeScenes().finally(() => process.exit(130)));
// It triples the cost of starting Node, which would flatter every ratio. No child inherits our environment either.
delete process.env.NODE_EXTRA_CA_CERTS;

const startedAt = performance.now();
const rows = [];
for (const name of options.only) {
  console.error(`Measuring ${name}...`);
  try {
    rows.push(...(await MEASURES[name](options)));
  } catch (error) {
    console.error(error);
    rows.push({ measure: name, result: "failed" });
    process.exitCode = 1;
  } finally {
    await disposeScenes();
  }
}
console.log(`${table(rows, options)}\n\n${describeRun(options, rows, (performance.now() - startedAt) / 1000)}`);
