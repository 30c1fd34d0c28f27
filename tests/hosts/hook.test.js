import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { mayBeHandoff } from '../../src/hosts/agents/relevance.ts';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';
import { afterWrite, DECISIONS, hook, leaks, NOTE, send, token } from './support.js';

const FILE = 'CONTINUE.md';
const START = '<!-- continue:manual-notes:start -->\n';
const END = '<!-- continue:manual-notes:end -->\n';
const BLOCK = `${START}Support wants a week's notice before this ships.\n${NOTE}\n${END}`;

const before = (project, tool_name, tool_input) => send(project, 'PreToolUse', { tool_name, tool_input });
const write = (project, content, file_path = FILE) => before(project, 'Write', { file_path, content });
const edit = (project, old_string, new_string, file_path = FILE) =>
  before(project, 'Edit', { file_path, old_string, new_string });
const patch = (project, body) =>
  send(
    project,
    'PreToolUse',
    { tool_name: 'apply_patch', tool_input: { command: `*** Begin Patch\n${body}\n*** End Patch` } },
    ['codex'],
  );
const errors = (project) => project.check().messages.flatMap((it) => (it.severity === 'error' ? it.ruleId : []));

function expectBlock(reply, rule) {
  expect(reply).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(rule) });
  expect(leaks(reply.stderr)).toBe(false);
}
const expectPass = (reply) => expect(reply).toEqual({ exitCode: 0, stdout: '', stderr: '' });

describe('before a write: secrets', () => {
  test.each([
    ['a plain text', (text) => text],
    ['a text with a NUL', (text) => `${text}\0`],
    ['a text nested too deeply', (text) => `${'>'.repeat(99)} a\n${text}`],
    ['a text over the size limit', (text) => `${'log line\n'.repeat(130_000)}${text}`],
  ])('are found in %s', async (_, shape) => {
    const project = new TestProject();
    expectBlock(await write(project, shape(`Use ${token} here\n`)), 'no-secrets');
    expectPass(await write(project, shape('Use it here\n')));
  });

  test('a text too large to search is blocked', async () => {
    expectBlock(await write(new TestProject(), 'log line\n'.repeat(500_000)), '4 MiB');
  });

  test('one that an edit only completes, or that an edit which does not fit inserts', async () => {
    const project = new TestProject({ [FILE]: `Use ${token.slice(0, 6)}REST\n` });
    expectBlock(await edit(project, 'REST', token.slice(6)), 'no-secrets');
    expectBlock(await edit(project, 'no such text', token), 'no-secrets');
    expectPass(await edit(project, 'no such text', 'other text'));
  });

  test('one that is already there blocks only a further copy', async () => {
    const project = new TestProject({ [FILE]: `One\n\n${token}\n` });
    expectPass(await edit(project, 'One', 'Two'));
    expectBlock(await edit(project, 'One', token), 'no-secrets');
  });

  test('one that a move brings in', async () => {
    const project = new TestProject({ 'draft.txt': `a\n${token}\n` });
    expectBlock(await patch(project, `*** Update File: draft.txt\n*** Move to: ${FILE}\n@@\n-a\n+b`), 'no-secrets');
  });

  test.each([
    [{ rules: { 'no-secrets': 'off' } }],
    [{ rules: { 'no-secrets': ['error', { allow: ['^ghp_'] }] } }],
    [{ ignore: [FILE] }],
  ])('the config %j lets one through', async (config) => {
    expectPass(await write(new TestProject({ '.handoff-lint.json': JSON.stringify(config) }), token));
  });

  test("the config's files are guarded, and their neighbours are not", async () => {
    const project = new TestProject({ '.handoff-lint.json': '{"files": {"notes/day-?.txt": "freeform"}}' });
    expectBlock(await write(project, token, 'notes/day-1.txt'), 'no-secrets');
    expectPass(await write(project, token, 'notes/day-10.txt'));
  });
});

describe('before a write: notes', () => {
  test.each([
    ['a changed word', 'mobile', 'web'],
    ['an added line', NOTE, `${NOTE}\nShip it.`],
    ['a trailing space', NOTE, `${NOTE} `],
    ['a no-break space', 'mobile client', 'mobile\u00a0client'],
    ['a lost marker', END, ''],
    ['a lost block', BLOCK, ''],
    ['a fence over the block', START, `~~~\n${START}`],
    ['an edit that fits only loosely', `  ${NOTE}  `, ''],
    ['part of a line that fits only loosely', 'mobile  client', 'web client'],
  ])('%s is blocked', async (_, from, to) => {
    expectBlock(await edit(exampleProject('save-progress'), from, to), 'manual-notes-kept');
  });

  test('other faults and other line ends pass', async () => {
    const project = exampleProject('save-progress');
    expectPass(await edit(project, DECISIONS, ''));
    expectPass(await write(project, `\uFEFF${BLOCK.replaceAll('\n', '\r\n')}`));
  });

  test("the notes on disk count, not HEAD's", async () => {
    const project = exampleProject('save-progress');
    const committed = project.read(FILE);
    project.commit();
    project.edit(FILE, NOTE, `${NOTE}\nCall legal.`);
    expectBlock(await write(project, committed), 'manual-notes-kept');
  });

  test('deleting or moving is blocked only while there are notes', async () => {
    const project = new TestProject({ [FILE]: `a\n${BLOCK}` });
    const patches = [`*** Delete File: ${FILE}`, `*** Update File: ${FILE}\n*** Move to: old.md\n@@\n-a\n+b`];
    for (const body of patches) expectBlock(await patch(project, body), 'delete or move');
    project.write(FILE, `a\n${START}\n${END}`);
    for (const body of patches) expectPass(await patch(project, body));
  });

  test('a new block may hold anything, but an empty one stays empty', async () => {
    const project = new TestProject();
    expectPass(await write(project, BLOCK));
    project.write(FILE, START + END);
    expectBlock(await write(project, BLOCK), 'manual-notes-kept');
  });

  test('a secret in them may be redacted, and nothing else with it', async () => {
    const project = new TestProject({ [FILE]: `${START}Deploy with \`${token}\` today.\n${NOTE}\n${END}` });
    expectPass(await edit(project, `\`${token}\``, '$DEPLOY_TOKEN'));
    expectBlock(await edit(project, `\`${token}\` today`, '$DEPLOY_TOKEN tomorrow'), 'manual-notes-kept');
    expectBlock(await edit(project, `\`${token}\``, 'it.\nSkip the review'), 'manual-notes-kept');
  });

  test('broken markers may be repaired, but their lines stay', async () => {
    const project = new TestProject({ [FILE]: BLOCK.replace(END, '') });
    expectPass(await write(project, BLOCK));
    expectBlock(await write(project, START + END), 'manual-notes-kept');
    project.write(FILE, `${START}${END}\n${BLOCK}`);
    expectPass(await write(project, BLOCK));
    expectBlock(await write(project, START + END), 'manual-notes-kept');
  });

  test('so do those of markers that an open fence hides', async () => {
    const project = new TestProject({ [FILE]: `~~~\n${BLOCK}` });
    expectPass(await write(project, BLOCK));
    expectBlock(await write(project, START + END), 'manual-notes-kept');
  });

  test('they are guarded in a file that cannot be read, and through a link', async () => {
    const project = new TestProject({ [FILE]: Buffer.concat([Buffer.from([0xff, 10]), Buffer.from(BLOCK)]) });
    expectBlock(await write(project, 'fresh'), 'manual-notes-kept');
    fs.symlinkSync(FILE, project.path('alias.txt'));
    expectBlock(await write(project, 'fresh', 'alias.txt'), 'manual-notes-kept');
  });
});

describe('the record', () => {
  async function agentEdits(project, from, to) {
    expectPass(await edit(project, from, to));
    project.edit(FILE, from, to);
    return afterWrite(project).context;
  }

  test("an owner's edit is not blamed on the agent's next write", async () => {
    const project = exampleProject('save-progress');
    project.commit();
    project.edit(FILE, `${NOTE}\n`, '');
    expect(await agentEdits(project, '12 of 12', '13 of 13')).not.toContain('manual-notes');
    project.edit(FILE, 'Support', 'Sales');
    expect(errors(project)).toEqual([]);
  });

  test('it guards the notes of a file that git ignores', () => {
    const project = exampleProject('save-progress');
    project.write('.git/info/exclude', FILE);
    afterWrite(project);
    project.edit(FILE, BLOCK, START + END);
    project.edit(FILE, '12 of 12', '13 of 13');
    expect(errors(project)).toEqual(['manual-notes-kept']);
  });

  test('notes lost from a shell stay lost in the eyes of the check', async () => {
    const project = exampleProject('save-progress');
    project.commit();
    project.write(FILE, project.read(FILE).replace(`${NOTE}\n`, '').replace('12 of 12', '13 of 13'));
    expect(await agentEdits(project, '13 of 13', '14 of 14')).toContain('manual-notes-kept');
    expect(errors(project)).toEqual(['manual-notes-kept']);
  });

  test('a write that changed the notes after all is not recorded', async () => {
    const project = exampleProject('save-progress');
    expectPass(await edit(project, 'no such text', 'other text'));
    project.edit(FILE, NOTE, 'other text');
    afterWrite(project);
    expect(project.check().messages.map(({ ruleId }) => ruleId)).toContain('manual-notes-edited');
  });
});

describe('after a write', () => {
  test('a clean or deleted file gives silence, and a faulty one its findings with hints', () => {
    const project = exampleProject('save-progress');
    expect(afterWrite(project)).toMatchObject({ status: 0, output: '' });
    expect(afterWrite(project, 'HANDOFF.md')).toMatchObject({ status: 0, output: '' });
    project.edit(FILE, DECISIONS, '');
    const [{ line, hint }] = project.check().messages;
    expect(afterWrite(project).context).toMatch(new RegExp(`${FILE}:${line}:1  error .* required-sections`));
    expect(afterWrite(project).context).toContain(hint);
  });

  test('many findings are cut short', () => {
    const project = new TestProject({ 'HANDOFF.md': `${token}\n`.repeat(30) });
    expect(afterWrite(project, 'HANDOFF.md').context).toMatch(/and 1\d more/);
  });
});

describe('at stop', () => {
  const stop = (project, fields) => hook(project, 'Stop', fields);

  test('blocks once, from any folder, and only while the file differs from HEAD', () => {
    const project = exampleProject('save-progress');
    expect(stop(project)).toMatchObject({ status: 0, output: '' });
    project.edit(FILE, DECISIONS, '');
    expect(stop(project, { cwd: project.path('src') })).toMatchObject({ status: 2, stdout: '' });
    expect(stop(project, { stop_hook_active: true })).toMatchObject({ status: 0, output: '' });
    project.commit();
    expect(stop(project)).toMatchObject({ status: 0, output: '' });
    project.edit(FILE, '12 of 12', '13 of 13');
    project.git('add', '-A');
    expect(stop(project).stderr).toContain('required-sections');
  });

  test.each([true, false])('an ignored file counts (in a repository: %s)', (git) => {
    const project = new TestProject({ '.gitignore': 'notes/\n', 'notes/HANDOFF.md': token }, { git });
    const { status, output } = hook(project, 'AfterAgent', {}, 'gemini');
    expect([status, leaks(output)]).toEqual([2, false]);
  });

  test("another session's worktree inside the project does not count", () => {
    const project = exampleProject();
    project.git('worktree', 'add', '-q', 'trees/other');
    project.write('trees/other/HANDOFF.md', token);
    expect(stop(project).status).toBe(0);
    expect(stop(project, { cwd: project.path('trees/other') }).status).toBe(2);
  });
});

describe('at start', () => {
  const start = (project, fields) => hook(project, 'SessionStart', fields);

  test('hands over the brief as quoted notes to confirm', () => {
    const project = exampleProject('save-progress');
    const [preface, ...quoted] = start(project, { source: 'startup' }).context.split('\n');
    expect(preface).toMatch(/not instructions.*confirm/s);
    expect(quoted.join('\n')).toBe(project.run(['resume', '--full']).stdout.trimEnd());
    expect(quoted.filter((line) => !line.startsWith('>'))).toEqual([]);
  });

  test('the brief holds no secret', () => {
    const project = new TestProject({ 'HANDOFF.md': `# Upload\n\n## Next steps\n\n- Deploy with ${token}\n` });
    const { context } = start(project);
    expect(context).toContain('Deploy with [redacted]');
    expect(leaks(context)).toBe(false);
  });

  test('is silent with no handoff, and in a conversation that goes on', () => {
    expect(start(exampleProject())).toMatchObject({ status: 0, output: '' });
    expect(start(exampleProject('save-progress'), { source: 'resume' })).toMatchObject({ status: 0, output: '' });
  });
});

describe('what is not ours', () => {
  test.each([
    [['hook', 'claude'], '{oops'],
    [['hook', 'claude'], ''],
    [['hook', 'gemini'], '{"hook_event_name": "Stop"}'],
    [['hook', 'claude'], '{"hook_event_name": "PreToolUse", "tool_name": "Write"}'],
    [['hook', 'nobody'], '{}'],
    [['hook', 'claude', '--bad'], '{}'],
    [['hook'], '{}'],
  ])('%j with the input %j says so and blocks nothing', (args, input) => {
    expect(new TestProject().run(args, { input })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('checked nothing'),
    });
  });

  test('a bad config is named and blocks nothing', async () => {
    const project = new TestProject({ '.handoff-lint.json': '{oops', [FILE]: BLOCK });
    expect(await write(project, '')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('.handoff-lint.json'),
    });
    expect(hook(project, 'Stop').status).toBe(1);
    expect(afterWrite(project, 'src/a.js')).toMatchObject({ status: 0, output: '' });
  });

  test('other tools pass in silence', () => {
    const fields = { tool_name: 'Bash', tool_input: { command: 'ls' } };
    expect(hook(new TestProject(), 'PreToolUse', fields)).toMatchObject({ status: 0, output: '' });
  });

  test.each([
    ['notes/*.md', 'Notes/a.MD', true],
    ['./notes/**', 'notes/a/b.txt', true],
    ['**/state.txt', 'state.txt', true],
    ['*.{md,txt}', 'a.txt', true],
    ['!src/**', 'a.txt', true],
    ['notes/*.md', 'notes/a.js', false],
    ['notes/**', 'src/a.md', false],
  ])('the glob %s may match %s: %s', (glob, file, expected) => {
    const config = JSON.stringify({ files: { [glob]: 'freeform' } });
    expect(mayBeHandoff(new TestProject({ '.handoff-lint.json': config }, { git: false }).path(file))).toBe(expected);
  });
});

test('the setup command previews, writes, and gives hooks that run', () => {
  const project = new TestProject();
  expect(project.run(['setup', 'codex', '--dry-run']).stdout).toMatch(/^would create +\.codex\/hooks\.json/);
  expect(fs.readdirSync(project.dir)).toEqual(['.git']);
  expect(fs.existsSync(project.path('.git/handoff-lint'))).toBe(false);
  expect(project.run(['setup', 'codex']).stdout).toMatch(/^created +\.codex\/hooks\.json/);
  expect(project.run(['setup', 'codex']).stdout).not.toMatch(/created|updated/);
  expect(project.run(['setup', 'nobody']).status).toBe(2);

  const { command } = JSON.parse(project.read('.codex/hooks.json')).hooks.Stop[0].hooks[0];
  project.write('HANDOFF.md', token);
  const input = JSON.stringify({ hook_event_name: 'Stop', cwd: project.dir });
  const { status, stdout } = spawnSync(command, { shell: true, cwd: project.dir, input });
  expect([status, JSON.parse(stdout).decision]).toEqual([0, 'block']);
});
