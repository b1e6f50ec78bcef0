// Fails if the folders of a package's source import each other in a circle. Takes the workspace's root as an argument.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { parseSync, Visitor } from "oxc-parser";

const root = resolve(process.argv[2] ?? join(import.meta.dirname, ".."));

/** Of every kind: static, dynamic, re-exported, and of types alone. */
function specifiersOf(file) {
  const { program, errors } = parseSync(file, readFileSync(file, "utf8"));
  if (errors.length > 0) throw new Error(`${file} cannot be parsed: ${errors[0].message}`);
  const specifiers = [];
  const add = ({ source }) => specifiers.push(source?.value ?? "");
  new Visitor({
    ImportDeclaration: add,
    ImportExpression: add,
    ExportNamedDeclaration: add,
    ExportAllDeclaration: add,
    TSImportType: add,
  }).visit(program);
  return specifiers;
}

/** The imports that cross from one folder to another. An entry file, which nothing here imports, is on no circle. */
function crossingImports(source) {
  const files = readdirSync(source, { recursive: true }).filter((name) => /\.[cm]?tsx?$/.test(name));
  const imports = files.toSorted().flatMap((name) => {
    const from = join(source, name);
    return specifiersOf(from)
      .filter((specifier) => specifier.startsWith("."))
      .map((specifier) => ({ from, to: resolve(dirname(from), specifier.replace(/js(x?)$/, "ts$1")) }));
  });
  const imported = new Set(imports.map(({ to }) => to));
  return imports.filter(({ from, to }) => imported.has(from) && dirname(from) !== dirname(to));
}

/** The shortest chain of imports that leads from a folder back to it. */
function cycleThrough(folder, imports) {
  const chains = new Map([[folder, []]]);
  for (const [reached, chain] of chains) {
    for (const step of imports.filter(({ from }) => dirname(from) === reached)) {
      const next = dirname(step.to);
      if (next === folder) return [...chain, step];
      if (!chains.has(next)) chains.set(next, [...chain, step]);
    }
  }
  return undefined;
}

function cyclesIn(source) {
  const imports = crossingImports(source);
  const cycles = new Map();
  for (const folder of new Set(imports.map(({ from }) => dirname(from)))) {
    const cycle = cycleThrough(folder, imports);
    const folders = String(cycle?.map(({ from }) => dirname(from)).sort());
    if (cycle && !cycles.has(folders)) cycles.set(folders, cycle);
  }
  return [...cycles.values()];
}

const sources = ["packages", "apps"]
  .flatMap((group) => readdirSync(join(root, group)).map((name) => join(root, group, name, "src")))
  .filter((source) => existsSync(source));
for (const cycle of sources.flatMap(cyclesIn)) {
  console.error("These imports lead from a folder back to it. Move what is shared to a folder that imports neither:");
  for (const { from, to } of cycle) console.error(`  ${relative(root, from)} imports ${relative(root, to)}`);
  process.exitCode = 1;
}
