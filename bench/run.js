// Usage: npm run bench -- FOLDER, where FOLDER holds real handoff files. Exits with 1 when a target is missed.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { measure } from './measure.js';
import { manyFiles, oneLargeFile, readCorpus, repository } from './projects.js';
import { toolsIn } from './tools.js';

const [folder = '../shared/corpus'] = process.argv.slice(2);
const corpus = fs.existsSync(folder) ? readCorpus(folder) : [];
if (corpus.length === 0) {
  console.error(`There is no handoff file in ${folder}. Usage: npm run bench -- FOLDER`);
  process.exit(2);
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'handoff-lint-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
const tools = toolsIn(scratch);
const make = (name, filesFor) => repository(path.join(scratch, name), filesFor);
const targets = [];

function compare(title, jobs, rounds) {
  const results = measure(jobs.filter(Boolean), rounds);
  console.log(`\n${title}\n\n| Command | Median | Ratio to the first | Peak memory |\n| --- | --- | --- | --- |`);
  for (const { name, ms, mb } of results) {
    const memory = mb ? `${mb.toFixed(0)} MB` : 'unknown';
    console.log(`| ${name} | ${ms.toFixed(0)} ms | ${(ms / results[0].ms).toFixed(2)} | ${memory} |`);
  }
  return results;
}

function oneFile() {
  const example = fs.readFileSync('examples/save-progress/CONTINUE.md', 'utf8');
  const cwd = make('one', (commit) => ({ 'CONTINUE.md': example.replace('4f9c2e1', commit) }));
  const peers = [tools.mdschema, tools.markdownlint, tools.remark].map((peer) => peer(cwd, 'CONTINUE.md'));
  const jobs = [tools.node, tools.check(cwd, 'CONTINUE.md', 1), tools.hook(cwd, 'src/upload.js'), ...peers];
  const [node, check, hook] = compare('One CONTINUE.md, tracked in git', jobs, 40);
  targets.push(['One file, times `node -e 0`', check.ms / node.ms, { atMost: 3.5 }]);
  targets.push(['A hook event for another file, times `node -e 0`', hook.ms / node.ms, { atMost: 1.3 }]);
}

function manyFilesInOneRepository() {
  const [cwd, larger] = [1000, 10_000].map((count) => make(`many-${count}`, () => manyFiles(corpus, count)));
  const glob = 'packages/*/HANDOFF.md';
  const jobs = [
    tools.check(cwd, '.', 1000),
    { ...tools.check(larger, '.', 10_000), name: 'handoff-lint, on 10,000 files', rounds: 3 },
    { ...tools.markdownlint(cwd, glob), rounds: 3 },
    { ...tools.remark(cwd, glob), rounds: 3 },
    tools.mdschema(cwd, glob),
  ];
  const [check, tenfold, markdownlint] = compare(`1,000 copies of ${corpus.length} real files`, jobs, 7);
  targets.push(['1,000 files, times faster than markdownlint-cli2', markdownlint.ms / check.ms, { atLeast: 8 }]);
  if (check.mb) targets.push(['1,000 files, peak MB', check.mb, { atMost: 250 }]);
  targets.push(['10,000 files, times 1,000', tenfold.ms / check.ms, { atMost: 11 }]);
}

function largeFile() {
  const jobs = [100_000, 1_000_000].map((bytes) => ({
    ...tools.check(
      make(`large-${bytes}`, () => oneLargeFile(corpus, bytes)),
      'HANDOFF.md',
      1,
    ),
    name: `handoff-lint, on ${bytes / 1000} kB`,
  }));
  const [tenth, whole] = compare('One large file', jobs, 9);
  targets.push(['1 MB, times 100 kB', whole.ms / tenth.ms, { atMost: 11 }]);
}

console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`);
oneFile();
manyFilesInOneRepository();
largeFile();

console.log('\n| Work | Measured | Target | |\n| --- | --- | --- | --- |');
for (const [name, value, { atMost = Infinity, atLeast = 0 }] of targets) {
  const isMet = value <= atMost && value >= atLeast;
  const target = atLeast ? `at least ${atLeast}` : `at most ${atMost}`;
  console.log(`| ${name} | ${value.toPrecision(3)} | ${target} | ${isMet ? 'met' : 'MISSED'} |`);
  if (!isMet) process.exitCode = 1;
}
