import { describe, expect, test } from 'vitest';
import { NOTES_END, NOTES_START } from '../support/arbitraries.js';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';

const TOKEN = ['ghp', 'Zq3xK9mB7vT2wL5nR8cY4dF6hJ1sA0pEuGiO'].join('_');
const draft = async (project, ...args) => (await project.call(['draft', ...args])).stdout;
const dataOf = async (project, text, schema) =>
  JSON.parse((await project.call(['parse', '-', '--schema', schema], { input: text })).stdout);

describe.each(['continue', 'handoff', 'todolist', 'know-how', 'task', 'memory-guard', 'freeform'])('%s', (schema) => {
  test('an unfilled draft fails for placeholders and nothing else, in every language', async () => {
    const project = exampleProject();
    project.write('src/new.js', '');
    project.git('rm', '-q', 'docs/upload.md');
    const files = [];
    for (const language of ['en', 'zh', 'ja', 'ko']) {
      project.write(`${language}.md`, await draft(project, schema, '--lang', language));
      files.push(`${language}.md`);
    }
    for (const { messages } of (await project.callCheck(...files, '--schema', schema)).files) {
      expect(new Set(messages.map(({ ruleId }) => ruleId))).toEqual(new Set(['no-placeholders']));
    }
  });
});

test('git fills what it knows', async () => {
  const project = exampleProject();
  project.write('staged.js', '');
  project.write('both.js', '');
  project.git('add', '.');
  project.write('both.js', '// more');
  project.write('src/upload.js', '// changed');
  project.write('新 `file`|.md', '');
  project.git('rm', '-q', 'docs/upload.md');
  const text = project.run(['draft', 'continue'], { env: { ...process.env, TZ: 'Asia/Tokyo' } }).stdout;
  const { snapshot, gitState } = await dataOf(project, text, 'continue');
  expect(snapshot.updated).toMatch(/\+09:00$/);
  expect(Math.abs(Date.parse(snapshot.updated) - Date.now())).toBeLessThan(60_000);
  expect(snapshot).toMatchObject({ branch: 'fix/upload-retry', commit: project.git('rev-parse', 'HEAD').slice(0, 12) });
  expect(gitState.uncommitted).toEqual([
    '`both.js` (staged, with more unstaged)',
    '`docs/upload.md` (deleted, staged)',
    '`staged.js` (staged)',
    '`src/upload.js` (unstaged)',
    '`` 新 `file`|.md `` (untracked)',
  ]);
  expect((await dataOf(project, await draft(project, 'handoff'), 'handoff')).lastSession.baseBranch).toBe('main');
});

test("the remote's state is given without its address", async () => {
  const project = exampleProject();
  project.git('remote', 'add', 'origin', `https://bot:${TOKEN}@example.test/app.git`);
  expect(await draft(project, 'continue')).toContain('- Remote: the branch has no upstream on `origin`');
  project.git('update-ref', 'refs/remotes/origin/fix/upload-retry', 'HEAD');
  project.git('branch', '-u', 'origin/fix/upload-retry');
  project.commit();
  const text = await draft(project, 'continue');
  expect(text).toContain('1 ahead of and 0 behind `origin/fix/upload-retry`');
  expect(text).not.toContain('example.test');
});

test('a long list of changes is cut, and says so', async () => {
  const project = exampleProject();
  for (let index = 0; index < 45; index++) project.write(`new/${index}.js`, '');
  expect(await draft(project, 'continue')).toContain('  - and 5 more, listed by `git status`\n');
});

test('where git cannot tell, the draft asks', async () => {
  const project = new TestProject({}, { git: false });
  expect(await draft(project, 'continue')).toMatch(/Branch: \[TODO.*\n- Commit: \[TODO[^]*Uncommitted: \[TODO/);
  expect(await draft(new TestProject(), 'continue')).toContain('- Branch: main\n- Commit: None\n');
  const detached = exampleProject();
  detached.git('checkout', '-q', '--detach');
  expect(await draft(detached, 'continue')).toContain('- Branch: None\n');
});

test.each([
  ['continue', 'save-progress-zh', 'CONTINUE.md', (data) => [data.decisions, data.failedApproaches, data.$notes]],
  ['handoff', 'handoff-bridge', 'HANDOFF.md', (data) => [data.decisions, data.nextSteps.ruledOut]],
])('%s: what outlasts a session is carried over, from a subfolder too', async (schema, folder, file, pick) => {
  const project = exampleProject(folder);
  const text = (await project.call(['draft', schema], { cwd: project.path('src') })).stdout;
  const carried = pick(await dataOf(project, project.read(file), schema));
  expect(carried.every((it) => it.length > 0)).toBe(true);
  expect(pick(await dataOf(project, text, schema))).toEqual(carried);
  expect(text).toMatch(/\[TODO: (通过的命令|最后运行的测试命令)\]/);
});

test("a new task does not take another task's decisions, unless asked to", async () => {
  const project = exampleProject('skill-memory');
  const run = async (...args) =>
    (await project.call(['draft', 'task', ...args], { cwd: project.path('docs/tasks') })).stdout;
  expect(await run()).toContain('[TODO: 选择了什么]');
  expect((await dataOf(project, await run('--from', 'release-3.md'), 'task')).decisions).toEqual(
    (await dataOf(project, project.read('docs/tasks/release-3.md'), 'task')).decisions,
  );
});

test('a file emptied by a redirect gives way to its previous version', async () => {
  const project = exampleProject('save-progress');
  project.commit();
  project.write('CONTINUE.md', '');
  const { stdout, stderr } = await project.call(['draft', 'continue']);
  expect(stdout).toContain('Ask about the mobile client.');
  expect(stderr).toContain('CONTINUE.md is empty');
});

test('text beside the carried items comes with them, and a section left behind is named', async () => {
  const project = exampleProject('save-progress');
  project.edit(
    'CONTINUE.md',
    '## Git state',
    'Leave the vendored parser alone.\n\n## Background\n\nAsked.\n\n## Git state',
  );
  const { stdout, stderr } = await project.call(['draft', 'continue']);
  expect(stdout).toContain('\n\nLeave the vendored parser alone.\n\n## Git state');
  expect(stderr).toContain('lacks 1 further section ("Background")');
});

test.each([
  ['continue', 'CONTINUE.md', '- Caching rows\n  - Reason: it was slow\n'],
  ['handoff', 'HANDOFF.md', '- Ruled out: Caching rows (it was slow)\n'],
])('%s: the failed approaches of a note with no template are carried over', async (schema, file, expected) => {
  const project = new TestProject({ [file]: '## Dead ends so far\n\n- Caching rows because it was slow\n' });
  expect(await draft(project, schema, '--lang', 'en')).toContain(expected);
});

test("the slots in a template's headings become prompts", async () => {
  const project = new TestProject({ 'T.md': '# Shift: {name}\n\n## Task {id}\n\n{what happened}\n' });
  expect(await draft(project, 'T.md')).toBe('# Shift: [TODO: name]\n\n## Task [TODO: id]\n\n[TODO: what happened]\n');
});

test('no secret is carried over', async () => {
  const project = exampleProject('save-progress');
  project.edit('CONTINUE.md', NOTES_START, `${NOTES_START}\n${TOKEN}`);
  project.edit('CONTINUE.md', '## Decisions\n\n', `## Decisions\n\n- Use ${TOKEN}\n`);
  project.write(`${TOKEN}.txt`, '');
  const { output, stdout } = await project.call(['draft', 'continue']);
  expect(output).not.toContain(TOKEN.slice(4, 14));
  expect(stdout).toContain(NOTES_END);
  expect(output).toContain('holds a secret');
});

test("a user's schema is drafted, whatever its types", async () => {
  const fields = { count: { type: 'integer' }, done: { type: 'boolean' }, kind: { const: 'report' } };
  const schema = {
    type: 'object',
    properties: { facts: { properties: fields }, risks: { type: 'array', minItems: 2 } },
  };
  const project = new TestProject({ 'own.json': JSON.stringify(schema) });
  project.write('own.md', await draft(project, 'own.json'));
  expect(project.read('own.md')).toContain('- kind: report\n');
  const { messages } = await project.callCheck('own.md', '--schema', 'own.json');
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(Array(4).fill('no-placeholders'));
});

test.each([[['nothing']], [['continue', '--lang', 'xx']], [['continue', '--from', 'missing.md']]])(
  'wrong usage: %j',
  async (args) => expect(await new TestProject().call(['draft', ...args])).toMatchObject({ status: 2, stdout: '' }),
);

test('a remark on None is not carried over', async () => {
  const project = exampleProject('save-progress');
  project.edit('CONTINUE.md', /## Decisions[^#]*/, '## Decisions\n\nNone (so far)\n\n');
  expect(await draft(project, 'continue')).toContain('## Decisions\n\n- [TODO: what was chosen]\n');
});
