// Writes the fixtures of a release from a built checkout of it: node tests/release/capture.js CHECKOUT [VERSION]
import fs from 'node:fs';
import path from 'node:path';
import { answersTo, CLIENTS, exportsOf, scenarios } from './scenarios.js';
import { COMMIT, inWorkspace } from './workspace.js';

const EXAMPLE_OF = {
  continue: 'save-progress/CONTINUE.md',
  handoff: 'handoff-bridge/HANDOFF.md',
  todolist: 'handoff-bridge/todolist.md',
  'know-how': 'skill-memory/changelog-writer-know-how.md',
  task: 'skill-memory/docs/tasks/release-3.md',
  freeform: 'freeform/HANDOFF.md',
};

const root = path.resolve(process.argv[2]);
const readJson = (file) => JSON.parse(fs.readFileSync(path.join(root, file), 'utf8'));
const list = (folder, ending) =>
  fs.readdirSync(path.join(root, folder), { recursive: true }).filter((name) => name.endsWith(ending));
const mapOf = (keys, valueOf) => Object.fromEntries(keys.map((key) => [key, valueOf(key)]));
const manifest = readJson('package.json');

function keep(name, value) {
  const file = new URL(`${process.argv[3] ?? manifest.version}/${name}.json`, import.meta.url);
  fs.mkdirSync(new URL('.', file), { recursive: true });
  fs.writeFileSync(file, `${JSON.stringify(value, undefined, 2)}\n`);
}

function succeed(workspace, args, input) {
  const { status, stdout, stderr } = workspace.run(args, input);
  if (status !== 0) throw new Error(`${args}: ${stdout}${stderr}`);
  return stdout;
}

const documents = mapOf(list('examples', '.md'), (file) =>
  fs.readFileSync(path.join(root, 'examples', file), 'utf8').replaceAll('4f9c2e1', COMMIT),
);
const note = documents['save-progress/CONTINUE.md'];
keep('documents', documents);

keep(
  'surface',
  inWorkspace(root, (workspace) => {
    const ids = fs
      .readdirSync(path.join(root, 'rules'))
      .map((name) => path.basename(name, '.ts'))
      .filter((id) => id !== 'index');
    const entryPoints = [
      ...Object.keys(manifest.exports).filter((key) => !key.includes('*')),
      ...ids.map((id) => `./rules/${id}`),
      ...list('schemas', '.schema.json').map((name) => `./schemas/${name}`),
    ].map((key) => path.posix.join(manifest.name, key));
    const commands = [...succeed(workspace, '--help').matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
    const flagsOf = (command) => {
      const help = succeed(workspace, [command, '--help']).replace(/^Save the output.*/m, '');
      return [...new Set(help.match(/--[a-z][a-z-]*/g))];
    };
    return {
      exports: exportsOf(workspace, entryPoints),
      severities: mapOf(ids, (id) => / An? (error|warning)\b/.exec(succeed(workspace, ['explain', id]))[1]),
      flags: mapOf(commands, flagsOf),
    };
  }),
);

const all = scenarios(documents);
keep(
  'answers',
  mapOf(Object.keys(all), (name) => inWorkspace(root, (workspace) => answersTo(workspace, all[name]))),
);

const writers = {
  record(workspace) {
    succeed(workspace, 'save - CONTINUE.md', note);
    return { 'CONTINUE.md': workspace.read('CONTINUE.md'), ...workspace.readAll('.git/handoff-lint') };
  },
  acceptedRecord(workspace) {
    workspace.write({ 'CONTINUE.md': note });
    workspace.commit();
    workspace.write({ 'CONTINUE.md': note.replace('Support wants', 'Sales wants') });
    succeed(workspace, 'accept CONTINUE.md');
    return { 'CONTINUE.md': workspace.read('CONTINUE.md'), ...workspace.readAll('.git/handoff-lint') };
  },
  derivedSchema(workspace) {
    const files = {
      'shift.schema.json': succeed(workspace, 'derive -', documents['own-format/TEMPLATE.md']),
      'shifts/monday.md': documents['own-format/SHIFT.md'],
      'vendor/CONTINUE.md': '# CONTINUE\n',
      '.handoff-lint.json': JSON.stringify({
        $schema: 'node_modules/handoff-lint/schemas/tooling/config.schema.json',
        files: { 'shifts/*.md': 'shift.schema.json' },
        ignore: ['vendor/**'],
        rules: {
          'no-dead-paths': 'off',
          'required-sections': 'warn',
          'no-forbidden-terms': ['error', { terms: ['frame_type'] }],
          'no-secrets': ['error', { allow: ['^demo'] }],
          'task-index': ['warning', { maxIdleDays: 10 }],
          'lesson-promotion': ['warning', { threshold: 4 }],
          'lesson-upkeep': ['warning', { maxLessons: 10, maxAgeDays: 10 }],
        },
      }),
    };
    workspace.write(files);
    succeed(workspace, 'check');
    return { files, data: JSON.parse(succeed(workspace, 'parse shifts/monday.md')) };
  },
  // A team's way to change a built-in format was to copy its schema.
  copiedSchemas: (workspace) =>
    mapOf(Object.keys(EXAMPLE_OF), (name) => {
      const schema = JSON.stringify(readJson(`schemas/${name}.schema.json`));
      workspace.write({ 'copy.json': schema });
      const data = JSON.parse(succeed(workspace, 'parse - --schema copy.json', documents[EXAMPLE_OF[name]]));
      return { schema, example: EXAMPLE_OF[name], data };
    }),
  memory(workspace) {
    const data = {};
    for (const language of ['en', 'zh', 'ja']) {
      const file = `skills/${language}/${language}-know-how.md`;
      fs.mkdirSync(workspace.path(`skills/${language}`), { recursive: true });
      succeed(workspace, ['memory', 'init', `skills/${language}`, '--lang', language, '--rule', 'Name the line.']);
      for (const [category, text] of [
        ['dates', 'Write the year first.'],
        ['links', 'Link the pull request.'],
      ])
        succeed(workspace, ['memory', 'add', file, '--category', category, text]);
      succeed(workspace, ['memory', 'promote', file, '--category', 'dates', 'Use ISO dates.']);
      data[file] = JSON.parse(succeed(workspace, ['parse', file]));
    }
    return { files: workspace.readAll('skills'), data };
  },
  settings: (workspace) =>
    mapOf(CLIENTS, (client) => {
      succeed(workspace, ['setup', client]);
      const files = Object.entries(workspace.readAll(`.${client}`));
      return Object.fromEntries(files.filter(([file]) => /\.(?:json|cjs)$/.test(file)));
    }),
  history(workspace) {
    succeed(workspace, 'save - CONTINUE.md', note);
    succeed(workspace, 'save - CONTINUE.md', note.replace('8 MB', '4 MB'));
    succeed(workspace, 'finish');
    const { versions } = JSON.parse(succeed(workspace, 'history --format json'));
    return { files: workspace.readAll('.git/handoff-lint'), versions };
  },
  runs(workspace) {
    workspace.write({ 'src/upload.js': '// changed\n' });
    for (const command of ['npm run lint', 'python3 -m pytest -q']) {
      const failure = { tool_name: 'Bash', tool_input: { command }, error: 'Exit code 1\n' };
      succeed(workspace, 'hook claude', JSON.stringify({ hook_event_name: 'PostToolUseFailure', ...failure }));
    }
    return { 'src/upload.js': workspace.read('src/upload.js'), ...workspace.readAll('.git/handoff-lint/runs') };
  },
  hookState(workspace) {
    workspace.write({ 'CONTINUE.md': note });
    for (const hook_event_name of ['SessionStart', 'PreCompact'])
      succeed(workspace, 'hook claude', JSON.stringify({ hook_event_name, session_id: 'one' }));
    return workspace.readAll('.git/handoff-lint/hooks');
  },
  commitHook(workspace) {
    succeed(workspace, 'setup git');
    return { '.git/hooks/pre-commit': workspace.read('.git/hooks/pre-commit').replaceAll(workspace.dir, '/project') };
  },
};
keep(
  'stored',
  mapOf(Object.keys(writers), (name) => inWorkspace(root, writers[name])),
);
