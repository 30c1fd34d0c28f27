// Uses of the command. capture.js puts them to the release, and the tests put them to the source.
export const CLIENTS = ['claude', 'codex', 'codebuddy', 'gemini'];

export const withoutDecisions = (text) => text.replace(/## Decisions[^#]*/, '');
export const withoutNote = (text) => text.replace('Ask about the mobile client.\n', '').replace('8 MB', '4 MB');

/** The named exports of each entry point, with their types. */
export function exportsOf(workspace, entryPoints) {
  return workspace.evaluate(`
    const found = {};
    for (const name of ${JSON.stringify(entryPoints)}) {
      const module = await import(name, name.endsWith('.json') ? { with: { type: 'json' } } : undefined);
      found[name] = Object.fromEntries(Object.entries(module).map(([key, value]) => [key, typeof value]));
    }
    console.log(JSON.stringify(found));`);
}

/** Each scenario has its files and the commands that are run on them in turn, some with standard input. */
export function scenarios(documents) {
  const good = documents['save-progress/CONTINUE.md'];
  const folder = (name) =>
    Object.fromEntries(
      Object.entries(documents)
        .filter(([file]) => file.startsWith(`${name}/`))
        .map(([file, text]) => [file.slice(name.length + 1), text]),
    );
  const knowHow = 'changelog-writer-know-how.md';
  return {
    'a good note': {
      files: {
        'CONTINUE.md': good,
        '.git/next.md': good.replace('8 MB', '4 MB'),
        '.git/bad.md': withoutDecisions(good),
      },
      commands: [
        'check --format json --preset save-progress --project-root . --base HEAD --quiet --handoffs-only',
        'check CONTINUE.md --format json --schema continue --baseline .git/next.md --no-git --fix',
        ['check - --stdin-filename CONTINUE.md --format json', good],
        ['parse - --stdin-filename CONTINUE.md --preset save-progress', good],
        'resume CONTINUE.md --format json --schema continue --no-git',
        'status --format json',
        'draft continue --lang ja --from CONTINUE.md --no-git',
        'save .git/bad.md CONTINUE.md --format json',
        'save .git/next.md CONTINUE.md --dry-run --project-root . --preset save-progress --lang en --format json',
        'save .git/next.md CONTINUE.md --schema continue --format json',
        'accept CONTINUE.md --format json',
        'check --staged --format json',
      ],
    },
    'a faulty note': {
      files: { 'CONTINUE.md': withoutDecisions(good).replace('## Progress', '## Progres') },
      commands: ['CONTINUE.md --format json', 'check --format sarif', 'check --format github', 'check --format text'],
    },
    'a note that has drifted': {
      files: { 'CONTINUE.md': good.replace('fix/upload-retry', 'fix/other'), 'src/upload.js': '// changed\n' },
      commands: ['check --format json', 'check --strict', 'resume --format json', 'status --format json'],
    },
    'no note': {
      files: { 'binary.md': '\0\0\0' },
      commands: ['resume --format json', 'resume binary.md --schema continue'],
    },
    'wrong usage': {
      files: { 'CONTINUE.md': good, 'bad/CONTINUE.md': good, 'bad/.handoff-lint.json': '{"rules": {"nope": "off"}}' },
      commands: ['check --nope', 'check gone.md', 'check CONTINUE.md --schema nope', 'check bad/CONTINUE.md', 'save'],
    },
    'notes in Chinese': { files: folder('save-progress-zh'), commands: ['parse CONTINUE.md', 'check'] },
    'notes in Japanese': { files: folder('save-progress-ja'), commands: ['parse CONTINUE.md', 'check'] },
    'a freeform note': { files: folder('freeform'), commands: ['parse HANDOFF.md --schema freeform', 'check'] },
    'a handoff with a to-do list': {
      files: folder('handoff-bridge'),
      commands: [
        'check --preset handoff-bridge',
        'parse HANDOFF.md',
        'parse todolist.md',
        'resume --format json',
        'status --format json',
      ],
    },
    'the memory of a skill': {
      files: { ...folder('skill-memory'), 'other/SKILL.md': '# other\n' },
      commands: [
        'check --preset skill-memory',
        `parse ${knowHow}`,
        'parse docs/tasks/release-3.md',
        'parse .claude/rules/memory-guard.md',
        ...['Quote', 'Escape', 'Shorten'].map(
          (text) => `memory add ${knowHow} --category titles --format json ${text}`,
        ),
        'memory health --format json',
        'memory health . --strict',
        `memory promote ${knowHow} --category titles --schema know-how --format json Check`,
        `memory tidy ${knowHow} --write --format json`,
        'memory init other --rule First --lang zh --format json',
      ],
    },
  };
}

/** SARIF describes every rule, and one shows the shape. */
const firstRule = (key, value) => (key === 'rules' && Array.isArray(value) ? value.slice(0, 1) : value);

/** The exit status of each command, and its JSON where it prints any. */
export function answersTo(workspace, { files, commands }) {
  workspace.write(files);
  const answers = commands.map((entry) => {
    const [command, input] = [entry].flat();
    const { status, stdout } = workspace.run(command, input);
    const json = /^[{[]/.test(stdout) ? JSON.parse(stdout.replaceAll(workspace.dir, '/project'), firstRule) : undefined;
    return [command, { status, json }];
  });
  return Object.fromEntries(answers);
}

/** The hooks in an agent's settings, each with its event. */
export function hooksIn(files) {
  const settings = Object.entries(files).find(([file]) => /(?:settings|hooks)\.json$/.test(file))[1];
  return Object.entries(JSON.parse(settings).hooks).flatMap(([event, groups]) =>
    groups.flatMap(({ hooks }) => hooks.map((hook) => ({ event, ...hook }))),
  );
}
