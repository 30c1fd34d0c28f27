// Builds dist/: the library, its type declarations, the command's bundle and the plugin.
// With --quick it leaves out the declarations, which take most of the time, and does nothing when dist/ is current.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const INPUT_FOLDERS = [
  'src',
  'rules',
  'presets',
  'schemas',
  'scripts',
  'skills',
  'templates',
  '.claude-plugin',
  '.codex-plugin',
  '.agents/plugins',
];
const INPUT_FILES = ['package.json', 'package-lock.json', 'tsconfig.json'];
const STAMP = 'dist/.inputs';

const isQuick = process.argv.includes('--quick');
const isCurrent = () => fs.existsSync(STAMP) && fs.readFileSync(STAMP, 'utf8') === hashOf(inputs());
if (!isQuick || !isCurrent()) await build();

async function build() {
  const { precompile } = await import('./precompile.js');
  const { compileLibrary } = await import('./library.js');
  const { bundleCommand } = await import('./bundle.js');
  // First, so that a fault in schemas/ leaves the last build in place.
  precompile();
  fs.rmSync('dist', { recursive: true, force: true });
  const files = inputs();
  // Taken before compiling, so that a file saved meanwhile makes the result stale.
  const hash = hashOf(files);
  await compileLibrary(files.filter((file) => /(?<!\.d)\.ts$/.test(file)));
  fs.cpSync('templates', 'dist/templates', { recursive: true });
  await exportRules();
  await bundleCommand();
  // It imports the library that was just compiled.
  await (await import('./plugin.js')).buildPlugin();
  if (!isQuick) declareTypes(files);
  fs.writeFileSync(STAMP, hash);
}

/** `handoff-lint/rules/ID` gives the rule alone, and none of the helpers that lie beside it. */
async function exportRules() {
  const { rules } = await import('../dist/rules/index.js');
  fs.mkdirSync('dist/rule-exports');
  for (const { id } of rules.map(({ meta }) => meta)) {
    const text = `export { default } from '../rules/${id}${fs.existsSync(`rules/${id}`) ? '/index' : ''}.js';\n`;
    for (const ending of ['js', 'd.ts']) fs.writeFileSync(`dist/rule-exports/${id}.${ending}`, text);
  }
}

function declareTypes(files) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const stdio = ['ignore', process.stderr, 'inherit'];
  execFileSync(process.execPath, [tsc, '--noCheck', '--emitDeclarationOnly'], { stdio });
  // tsc does not copy the hand-written ones.
  for (const file of files.filter((name) => name.endsWith('.d.ts'))) fs.cpSync(file, path.join('dist', file));
}

function inputs() {
  const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
  return [...INPUT_FILES, ...INPUT_FOLDERS.flatMap(filesIn)]
    .filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile())
    .sort();
}

/** Node's version counts, since the code cache is made for one. */
function hashOf(files) {
  const hash = createHash('sha256').update(process.version);
  for (const file of files) hash.update(`\0${file}\0`).update(fs.readFileSync(file));
  return hash.digest('hex');
}
