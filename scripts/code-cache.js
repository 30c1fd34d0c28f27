// Writes the code caches of the command. V8 compiles a function at its first call, so the command is run first.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { scriptsIn } from '../dist/src/cli/load-bundle.js';

const folder = path.resolve('dist/bin');
const examples = path.resolve('examples');
// Else a cache of the user's would stand in for the one that is to be made.
process.env.XDG_CACHE_HOME = fs.mkdtempSync(path.join(os.tmpdir(), 'handoff-lint-build-'));
const scratch = process.env.XDG_CACHE_HOME;
for (const name of Object.keys(process.env)) if (name.startsWith('GIT_')) delete process.env[name];

const caches = new Map();
const scripts = scriptsIn(folder, createRequire(path.join(folder, 'bundle.js')), (name, compile) =>
  caches.set(name, compile),
);
const bundle = scripts.bundle();
const write = () => {
  for (const [name, compile] of caches) fs.writeFileSync(path.join(folder, name), compile());
  caches.clear();
};

try {
  await checkInRepository();
  const hookEvent = (tool_name, tool_input) =>
    JSON.stringify({ hook_event_name: 'PostToolUse', cwd: scratch, tool_name, tool_input });
  for (const event of [hookEvent('Bash', { command: 'ls' }), hookEvent('Write', { file_path: 'a.js' })])
    await scripts.hook().replyTo(['claude'], () => event, bundle.loadAnswer);
  await bundle.loadAnswer();
  write();
  // These are for the libraries alone. In the bundle's own cache, every run would pay for what they add.
  await bundle.main([`${examples}/own-format/SHIFT.md`, '--schema', `${examples}/own-format/TEMPLATE.md`]);
  await bundle.main([`${examples}/gsd`]);
  write();
} finally {
  process.chdir(folder);
  fs.rmSync(scratch, { recursive: true, force: true });
}

/** Without git the checks still run, and their git code is compiled when it is first used. */
async function checkInRepository() {
  process.chdir(scratch);
  const settings = ['user.name=Build', 'user.email=build@example.test', 'commit.gpgSign=false', 'core.hooksPath=none'];
  const git = (...args) => spawnSync('git', [...settings.flatMap((it) => ['-c', it]), ...args], { encoding: 'utf8' });
  git('init', '--initial-branch=fix/upload-retry');
  fs.mkdirSync('src');
  fs.writeFileSync('src/upload.js', '');
  fs.writeFileSync('package.json', '{"scripts": {"test": ""}}');
  fs.copyFileSync(`${examples}/freeform/HANDOFF.md`, 'HANDOFF.md');
  git('add', '.');
  git('commit', '--message=first');
  const note = fs.readFileSync(`${examples}/save-progress/CONTINUE.md`, 'utf8');
  fs.writeFileSync('CONTINUE.md', note.replace('4f9c2e1', git('rev-parse', 'HEAD').stdout?.trim()));
  git('add', '.');
  git('commit', '--message=second');
  await bundle.main(['.']);
  fs.appendFileSync('HANDOFF.md', '\nThe limit is set in `maxBackoff()`.\n');
  await bundle.main(['--changed', '--format', 'json']);
}
