const fs = require('node:fs');
const path = require('node:path');

const inProject = 'node_modules/handoff-lint/dist/bin/handoff-lint.cjs';
const notice = '';
const root = path.resolve(__dirname, '../..');
const args = process.argv.slice(2);

function read(file) {
  try {
    return fs.readFileSync(file, 'utf8').trim();
  } catch {
    return '';
  }
}

function* places() {
  yield path.resolve(root, inProject);
  // A fresh worktree has no node_modules, but the main one does.
  const git = path.resolve(root, read(path.join(root, '.git')).replace('gitdir: ', '') || '.git');
  const shared = path.resolve(git, read(path.join(git, 'commondir')));
  yield path.resolve(shared, '..', inProject);
  const name = process.platform === 'win32' ? 'node_modules/handoff-lint/dist/bin/handoff-lint.cjs' : 'handoff-lint';
  for (const folder of (process.env.PATH || '').split(path.delimiter).filter(path.isAbsolute)) {
    yield path.join(folder, name);
  }
  yield read(path.join(shared, 'handoff-lint/command'));
}

function findCommand() {
  for (const place of places()) if (fs.existsSync(place)) return fs.realpathSync.native(place);
}

const command = findCommand();
if (command && command.endsWith('.cjs')) {
  require(command);
} else if (command) {
  process.exitCode = require('node:child_process').spawnSync(command, args, { stdio: 'inherit' }).status ?? 1;
} else if (args[0] !== 'hook') {
  console.error(notice);
  process.exitCode = 1;
} else {
  const event = read(0);
  const isStart = args.includes('sessionStart') || /"hook_event_name": ?"SessionStart"/i.test(event);
  if (isStart && !/"source": ?"compact"/.test(event)) console.log(notice);
}
