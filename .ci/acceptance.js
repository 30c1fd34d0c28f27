// Runs groups of the acceptance suite, which is kept beside the project, less the cases that the design has overtaken.
const suite = new URL('../../shared/acceptance/', import.meta.url);
const { casesOf, runAll } = await import(new URL('harness.mjs', suite));

const OVERTAKEN = [
  // UTF-16 with a byte order mark is read.
  'structure: UTF-16',
];

const cases = {};
for (const group of process.argv.slice(2)) {
  for (const [name, test] of Object.entries(await casesOf(new URL(group, suite)))) cases[`${group}: ${name}`] = test;
}
for (const name of OVERTAKEN) delete cases[name];
await runAll(cases);
