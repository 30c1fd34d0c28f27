// Findings of the kinds that public notes and reports have shown, and files as Windows saves them.
import { describe, expect, test } from 'vitest';
import { findSecrets } from '../src/secrets/scan.ts';
import { send, token } from './hosts/support.js';
import { values } from './secrets/values.js';
import { exampleProject } from './support/examples.js';
import { TestProject } from './support/project.js';

const FILE = 'HANDOFF.md';
const note = (state, step = 'Measure a large upload.') =>
  `# Handoff\n\n## Goal\n\nResume an upload from its last chunk.\n\n## State\n\n${state}\n\n## Next steps\n\n1. ${step}\n`;
const ruleIds = async (project, ...args) => (await project.callCheck(...args)).messages.map(({ ruleId }) => ruleId);
const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');

/** Each step is a commit, in which null deletes a file. */
function history(...steps) {
  const project = new TestProject();
  for (const step of steps) {
    for (const [file, text] of Object.entries(step)) {
      if (text === null) project.git('rm', '-rq', file);
      else project.write(file, text);
    }
    project.commit();
  }
  return project;
}

test.each([
  [
    'dated headers in brackets',
    note('[Session 1 — First rows — 2026-05-01]\nDone.\n\n[Session 2 — More rows — 2026-05-02]\nDone.'),
    [],
  ],
  [
    'a tag that is closed',
    `${note('Fine.')}\n## Later\n\n<remaining_work>\n\n## Batches\n\nSend more.\n</remaining_work>\n`,
    [],
  ],
  ["a model's error", note('API Error: 529 {"type":"error"}'), ['no-chat-text']],
  ['an error that blocks the work', `${note('Fine.')}\n## Blockers\n\nAPI Error: 529 from the proxy.\n`, []],
  [
    'its own top pasted into a line',
    note(`Ids match ${note('Ids match ').split('\n\n## Next')[0]}a pattern.`),
    ['no-garbled-text'],
  ],
  ['question marks', note('It flushes?????????? on close.'), ['no-garbled-text']],
  ['code page 437', note('τ╗ÖΘÇÇΘü┐µù╢Θù┤'), ['no-garbled-text']],
  ['a diagram', note('σ ┐│ and τ └─'), []],
  ['its next steps after 2,100 lines', note('- A batch was sent.\n'.repeat(2100)), ['no-cut-off-text']],
  ['2,100 next steps', note('Fine.', `Send.\n${'1. Send a batch.\n'.repeat(2100)}`), ['no-cut-off-text']],
  ['a log of 2,100 lines at its end', `${note('Fine.')}\n## Log\n\n${'- A batch was sent.\n'.repeat(2100)}`, []],
])('a note with %s', async (_, text, findings) => {
  expect(await ruleIds(new TestProject({ [FILE]: text }))).toEqual(findings);
});

describe('what was removed before the note was written', () => {
  test.each([
    ["a library's constant", 'src/a.js', 'use(zones.LOCAL_OFFSET);\n', 'The hour is wrong with `LOCAL_OFFSET`.', []],
    [
      'a constant of its own',
      'src/a.js',
      'const LOCAL_OFFSET = 2;\n',
      'The hour comes from `LOCAL_OFFSET`.',
      ['no-dead-symbols'],
    ],
    ['a bare name', 'lib/zconf.h', '#define Z\n', 'The system supplies `zconf.h`.', []],
    ['a whole path', 'lib/zconf.h', '#define Z\n', 'The flags are in `lib/zconf.h`.', ['no-dead-paths']],
  ])('%s', async (_, file, text, state, findings) => {
    const project = history({ [file]: text, 'src/b.js': '' }, { [file]: null }, { [FILE]: note(state) });
    expect(await ruleIds(project)).toEqual(findings);
  });
});

test('a file that only a merge deleted', async () => {
  const project = history({ 'worker/queue.js': '', [FILE]: note('Long uploads run in `worker/queue.js`.') });
  project.git('checkout', '-qb', 'side');
  project.commit();
  project.git('checkout', '-q', 'main');
  project.git('merge', '-q', '--no-ff', '--no-commit', 'side');
  project.git('rm', '-rq', 'worker');
  project.commit();
  expect(await ruleIds(project)).toEqual(['no-dead-paths']);
});

test.each([
  ['npm i -D quoter', ['no-done-steps']],
  ['cargo add serde', ['no-done-steps']],
  ['uv add httpx', ['no-done-steps']],
  ['npm i quoter@3', []],
  ['npm i quoter other', []],
  ['npm i -g quoter', []],
])('a step that runs %s', async (command, findings) => {
  const project = new TestProject({
    'package.json': '{"devDependencies": {"quoter": "2"}}',
    'Cargo.toml': '[dependencies]\nserde = "1"\n',
    'pyproject.toml': '[project]\ndependencies = [\n  "httpx>=0.27",\n]\n',
    [FILE]: note('Fine.', `Run \`${command}\`.`),
  });
  expect(await ruleIds(project)).toEqual(findings);
});

test.each([
  ['All 48 tests pass.', ['no-false-pass']],
  ['测试全部通过。', ['no-false-pass']],
  ['All tests should pass after this.', []],
  ['Not all tests pass.', []],
  ['All tests pass in `web/`.', []],
])('after a failed test run: %s', async (state, findings) => {
  const project = history({ 'package.json': '{"scripts": {"test": "exit 1"}}' });
  const fields = { tool_name: 'PowerShell', tool_input: { command: 'npm test' }, error: 'Exit code 1\n' };
  await send(project, 'PostToolUseFailure', fields);
  project.write(FILE, note(state));
  expect(await ruleIds(project)).toEqual(findings);
});

test('a worktree inside the project is no work, and its note may not point back', async () => {
  const project = history({ 'src/a.js': '' });
  project.git('worktree', 'add', '-q', '.claude/worktrees/w');
  expect((await project.call(['draft', 'freeform'])).stdout).not.toContain('worktrees/w');
  project.write(`.claude/worktrees/w/${FILE}`, note('Fine.', `Edit ${project.path('src/a.js')} next.`));
  expect(await ruleIds(project, `.claude/worktrees/w/${FILE}`)).toEqual(['no-unreachable-pointers']);
});

describe('the sources that we follow', () => {
  test("planning-with-files' instructions are neither the task nor the step", async () => {
    const sections = {
      Goal: 'State the intended result.\n\nResume uploads.',
      'Next Step': 'Record the single action here.\n\nCap it.',
    };
    const text = Object.entries(sections).map(([name, body]) => `## ${name}\n\n${body}\n`);
    const { stdout } = await new TestProject({ 'task_plan.md': text.join('\n') }).call(['resume', '--format', 'json']);
    expect(JSON.parse(stdout)).toMatchObject({ task: 'Resume uploads.', next: ['Cap it.'] });
  });

  test("GSD's state is found in a project's folder, with its steps and its counts", async () => {
    const text =
      '---\nprogress:\n  total_plans: 2\n  completed_plans: 7\n---\n\n## Current Position\n\nPhase: 3 of 2\n\n## Operator Next Steps\n\n- Start anew\n';
    const project = new TestProject({ '.planning/shop/STATE.md': text });
    expect(await ruleIds(project)).toEqual(['recommended-values', 'recommended-values']);
    expect((await project.call(['resume'])).stdout).toContain('Next: Start anew');
  });

  test.each([
    [{ command: 'create', file_text: token }, true],
    [{ command: 'insert', insert_line: 1, new_str: token }, true],
    [{ command: 'view' }, false],
  ])("Copilot's str_replace_editor: %#", async (args, isRefused) => {
    const fields = { toolName: 'str_replace_editor', toolArgs: { path: FILE, ...args } };
    const { stdout } = await send(new TestProject({ [FILE]: note('Fine.') }), 'preToolUse', fields, ['copilot']);
    expect(stdout.includes('deny') || stdout).toBe(isRefused || '');
  });
});

describe('secrets', () => {
  const { mixed } = values(5);
  const keyId = `LTAI5t${mixed(18)}`;

  test.each([
    ['§', `AQ.Ab8RN6${mixed(44)}`],
    ['§', `4b1d${mixed(38)}`],
    ['§', `duffel_live_${mixed(43)}`],
    ['§', `sm_pat_${mixed(16)}`],
    ['482913570264819|§', mixed(27)],
    [`ossutil config -i ${keyId} -k §`, mixed(30)],
    [`ossutil config -k § -e host -i ${keyId}`, mixed(30)],
    ['app_token: §', mixed(27)],
  ])('is found: %#', (template, secret) => {
    const text = template.replace('§', secret);
    expect(findSecrets(text).map(({ start, end }) => text.slice(start, end))).toContain(secret);
  });

  test.each([
    `script-src 'sha256-${mixed(43)}='`,
    'Fixed the password `TestResetFlow_Expires24h` test',
    'Wrong password: `rejects_401_when_locked`',
    `Feishu app_token: ${mixed(27)}`,
  ])('is none: %#', (text) => expect(findSecrets(text)).toEqual([]));
});

describe('on Windows', () => {
  test('a note and a config in UTF-16 are read, and a save keeps the manual notes', async () => {
    const project = exampleProject('save-progress');
    const text = project.read('CONTINUE.md').replace('mobile client', 'café 客户端');
    project.write('CONTINUE.md', utf16(text));
    project.write('.handoff-lint.json', utf16('{"files": {"notes\\\\*.md": "freeform"}}'));
    project.write('notes/shift.md', note('[TODO: more]'));
    expect(await ruleIds(project)).toEqual(['no-placeholders']);
    project.write('next.md', utf16(text.replace(/Ask about.*\n/, '').replace('8 MB', '4 MB')));
    await project.call(['save', 'next.md', 'CONTINUE.md']);
    expect(project.read('CONTINUE.md')).toMatch(/4 MB[^]*café 客户端/);
  });

  test('draft --output replaces a draft, and no note', async () => {
    const project = exampleProject('save-progress');
    const statusOf = async (file) => (await project.call(['draft', 'continue', '--output', file])).status;
    expect([await statusOf('next.md'), await statusOf('next.md'), await statusOf('CONTINUE.md')]).toEqual([0, 0, 1]);
    expect(project.read('next.md')).toContain('[TODO');
  });

  test('a glob that no shell has expanded is matched, and a comment in the config is named', async () => {
    const project = new TestProject({ [FILE]: note('[TODO: more]') });
    expect(await ruleIds(project, '*.md')).toEqual(['no-placeholders']);
    project.write('.handoff-lint.json', '{\n// ours\n}');
    expect((await project.call(['check'])).stderr).toContain('line 2, where a comment stands');
  });

  test.each(['claude', 'codex', 'gemini'])(
    'the lines for %s hold nothing that PowerShell 5 lacks or garbles',
    (client) => {
      const project = new TestProject();
      project.run(['setup', client]);
      const settings = project.read(`.${client}/${client === 'codex' ? 'hooks' : 'settings'}.json`);
      expect(settings).not.toMatch(/\|\||&&|show-toplevel/);
    },
  );
});

test("a guard's command works from the project's root, and refuses a name that Windows reserves", async () => {
  const project = new TestProject({ '.claude/skills/review/SKILL.md': '# review\n' });
  await project.call(['memory', 'init', '.claude/skills/review']);
  expect((await project.call(['memory', 'add', 'review-know-how.md', '--category', 'tone', 'Be brief'])).status).toBe(
    0,
  );
  expect((await project.call(['memory', 'task', 'add', 'review-know-how.md', 'con', '--goal', 'Go'])).stderr).toContain(
    'reserves',
  );
});

test('a topic that only a UTF-16 topic names is no orphan', async () => {
  const project = exampleProject('claude-memory');
  const [index, topic] = ['MEMORY.md', 'feedback_commits.md'].map((name) => `.claude/memory/${name}`);
  project.edit(index, /^.*project_chunks.*\n/m, '');
  expect(await ruleIds(project, '.claude/memory')).toEqual(['no-orphan-topics']);
  project.write(topic, Buffer.from(`\ufeff${project.read(topic)}See project_chunks.md\n`, 'utf16le'));
  expect(await ruleIds(project, '.claude/memory')).toEqual([]);
});
