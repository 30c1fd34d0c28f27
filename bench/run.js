// Usage: npm run bench -- FOLDER [PART…], where FOLDER holds real handoff files. Exits with 1 when a target is missed.
// With BASELINE, a built checkout of the last release, two runs are also timed against that.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { measure } from './measure.js';
import { headOf, manyFiles, oneLargeFile, readCorpus, repository, sourceFiles, writeFiles } from './projects.js';
import { hardNotes } from './shapes.js';
import { toolsIn } from './tools.js';

const PARTS = { one: oneFile, hooks: hooksInLargeRepository, many: realFiles, formats: builtInFiles, growth, hard };

const [folder = '../shared/corpus', ...parts] = process.argv.slice(2);
const corpus = fs.existsSync(folder) ? readCorpus(folder) : [];
if (corpus.length === 0 || !parts.every((part) => Object.hasOwn(PARTS, part))) {
  console.error(`Usage: npm run bench -- FOLDER [${Object.keys(PARTS).join('|')}]…, with handoff files in FOLDER`);
  process.exit(2);
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'handoff-lint-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
const tools = toolsIn(scratch);
const make = (name, ...rest) => repository(path.join(scratch, name), ...rest);
const example = (commit, name = 'save-progress') =>
  fs.readFileSync(`examples/${name}/CONTINUE.md`, 'utf8').replace('4f9c2e1', commit);
const afterTool = (tool_name, tool_input) => ({ hook_event_name: 'PostToolUse', tool_name, tool_input });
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

function againstBaseline(work, results, atMost) {
  const [ours, baseline] = ['handoff-lint', 'baseline'].map((name) => results.find((it) => it.name === name));
  if (baseline) targets.push([`${work}, times the baseline`, ours.ms / baseline.ms, { atMost }]);
}

function oneFile() {
  const cwd = make('one', (commit) => ({ 'CONTINUE.md': example(commit) }));
  const check = tools.check(cwd, 'CONTINUE.md', 1);
  const peers = [tools.mdschema, tools.markdownlint, tools.remark].flatMap((peer) => peer(cwd, 'CONTINUE.md') ?? []);
  const ours = [check, tools.inBaseline(check), tools.withoutBuiltCache(check)];
  const jobs = [tools.node, ...ours, ...peers.map((job) => ({ ...job, rounds: 9 }))];
  againstBaseline('One file', compare('One CONTINUE.md, tracked in git', jobs, 41), 1);

  const write = tools.hook(cwd, 'a write to another file', afterTool('Write', { file_path: 'src/upload.js' }));
  const shell = tools.hook(cwd, 'a shell command that is no check', afterTool('Bash', { command: 'ls src' }));
  const [bare, ...events] = compare('Events that are not ours', [tools.node, write, shell, tools.launched(shell)], 61);
  for (const { name, ms } of events) targets.push([`${name}, times \`node -e 0\``, ms / bare.ms, { atMost: 1.3 }]);
}

function hooksInLargeRepository() {
  const cwd = make('large', () => ({ ...sourceFiles('lib', 30_000), '.gitignore': 'out/\n' }));
  writeFiles(cwd, sourceFiles('out', 100_000));
  const jobs = [
    tools.node,
    tools.gitStatus(cwd),
    tools.hook(cwd, 'start', { hook_event_name: 'SessionStart', source: 'startup' }, /CONTINUE\.md/),
    tools.hook(cwd, 'after a write', afterTool('Write', { file_path: 'CONTINUE.md' })),
    tools.hook(cwd, 'stop', { hook_event_name: 'Stop' }),
  ];
  // The second is placed by its date, which is before the commit of all those files.
  for (const [kind, commit] of Object.entries({ 'names HEAD': headOf(cwd), 'is 30,000 files behind': 'None' })) {
    writeFiles(cwd, { 'CONTINUE.md': example(commit) });
    const title = `Among 30,000 tracked and 100,000 ignored files, with a note that ${kind}`;
    const [node, status, ...hooks] = compare(title, jobs, 15);
    for (const { name, ms } of hooks) {
      const work = `${name}, the note ${kind}, times (\`node -e 0\` + \`git status\`)`;
      targets.push([work, ms / (node.ms + status.ms), { atMost: 2.5 }]);
    }
  }
}

function againstPeers(title, cwd, glob) {
  const jobs = [tools.check(cwd, '.', 1000), tools.markdownlint(cwd, glob), tools.mdschema(cwd, glob)];
  return compare(title, jobs, 3);
}

function realFiles() {
  const cwd = make('real', () => manyFiles(corpus, 1000));
  const [check, markdownlint] = againstPeers(`1,000 copies of ${corpus.length} real files`, cwd, 'packages/*/*.md');
  targets.push(['1,000 real files, times faster than markdownlint-cli2', markdownlint.ms / check.ms, { atLeast: 2.5 }]);
  if (check.mb) targets.push(['1,000 real files, peak MB', check.mb, { atMost: 250 }]);

  againstBaseline('`--changed`, one of 1,000 real files edited', oneEdited(cwd, 'HANDOFF.md'), 0.9);
}

function oneEdited(cwd, name) {
  fs.appendFileSync(path.join(cwd, 'packages/0', name), '\nEdited.\n');
  const changed = tools.check(cwd, '--changed', 1);
  return compare('One of them edited', [tools.node, changed, tools.inBaseline(changed)], 41);
}

function builtInFiles() {
  const languages = ['save-progress', 'save-progress-zh', 'save-progress-ja'];
  const texts = (commit) => languages.map((name) => example(commit, name));
  const cwd = make('formats', (commit) => manyFiles(texts(commit), 1000, 'CONTINUE.md'));
  againstPeers('1,000 copies of CONTINUE.md, in three languages', cwd, 'packages/*/*.md');
  oneEdited(cwd, 'CONTINUE.md');
}

function growth() {
  const stale = { 'HANDOFF.md': '# Handoff\n\n## Next steps\n\n- Mend `retryLater()` in `src/retry.js`.\n' };
  tenfold('files', 1000, 1, (name, count) => {
    const cwd = make(name, () => manyFiles(corpus, count));
    return tools.check(cwd, '.', count);
  });
  tenfold('bytes', 100_000, 5, (name, bytes) => {
    const cwd = make(name, () => oneLargeFile(corpus, bytes));
    return tools.check(cwd, '.', 1);
  });
  tenfold('commits', 5000, 5, (name, commits) => {
    const cwd = make(name, () => stale, { commits });
    return { ...tools.check(cwd, '.', 1), prints: /warning .*src\/retry\.js/ };
  });
}

/** The worst of each size, with the heap capped. The last size is past the limit, and is to be refused. */
function hard() {
  const cwd = make('hard', () => ({ 'HANDOFF.md': '# Handoff\n' }));
  const jobs = [
    tools.check(cwd, 'HANDOFF.md', 1),
    { ...tools.check(cwd, ['HANDOFF.md', '--schema', 'continue'], 1), name: 'as a CONTINUE.md' },
    tools.hook(cwd, 'start', { hook_event_name: 'SessionStart', source: 'startup' }, /HANDOFF\.md/),
  ].map((job) => ({ ...job, env: { NODE_OPTIONS: '--max-old-space-size=512' } }));
  for (const bytes of [100_000, 1_000_000, 10_000_000]) {
    const results = [];
    for (const [shape, text] of hardNotes(bytes)) {
      writeFiles(cwd, { 'HANDOFF.md': text });
      results.push(...measure(jobs, 1).map((it) => ({ ...it, name: `${shape}, ${it.name}` })));
    }
    const worst = (key) => results.reduce((most, it) => (it[key] > most[key] ? it : most));
    const size = `${bytes.toLocaleString('en')} bytes`;
    targets.push([`${size}, most seconds (${worst('ms').name})`, worst('ms').ms / 1000, { atMost: 10 }]);
    if (worst('mb').mb) targets.push([`${size}, most MB (${worst('mb').name})`, worst('mb').mb, { atMost: 512 }]);
  }
}

/** Some work, and ten times as much. */
function tenfold(unit, size, rounds, jobFor) {
  const job = (count) => ({ ...jobFor(`${unit}-${count}`, count), name: `${count.toLocaleString('en')} ${unit}` });
  const [tenth, whole] = compare(`Ten times the ${unit}`, [job(size), job(size * 10)], rounds);
  targets.push([`${whole.name}, times the time of a tenth`, whole.ms / tenth.ms, { atMost: 11 }]);
  if (whole.mb) targets.push([`${whole.name}, times the memory of a tenth`, whole.mb / tenth.mb, { atMost: 11 }]);
}

console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`);
for (const [name, run] of Object.entries(PARTS)) if (parts.length === 0 || parts.includes(name)) run();

console.log('\n| Work | Measured | Target | |\n| --- | --- | --- | --- |');
for (const [name, value, { atMost = Infinity, atLeast = 0 }] of targets) {
  const isMet = value <= atMost && value >= atLeast;
  const target = atLeast ? `at least ${atLeast}` : `at most ${atMost}`;
  console.log(`| ${name} | ${value.toPrecision(3)} | ${target} | ${isMet ? 'met' : 'MISSED'} |`);
  if (!isMet) process.exitCode = 1;
}
