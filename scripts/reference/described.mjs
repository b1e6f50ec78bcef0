/** Throws unless the names in the code and the names in a file of descriptions/ are the same. */
export function assertDescribed(names, descriptions, file) {
  const faults = [
    ...names.filter((name) => !descriptions[name]).map((name) => `${name} has no description`),
    ...Object.keys(descriptions)
      .filter((name) => !names.includes(name))
      .map((name) => `${name} is described, but is not in the code`),
  ];
  if (faults.length > 0) throw new Error(`Correct scripts/reference/descriptions/${file}: ${faults.join("; ")}.`);
}
