// Nothing is lost or leaked, and nothing is called ok without a look, in the repositories and turns where that is hardest.
import fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { redactArguments } from '../src/secrets/arguments.ts';
import { checksEndedBy } from '../src/shell/checks.ts';
import { eslint, leaks, NOTE, send, token } from './hosts/support.js';
import { values } from './secrets/values.js';
import { exampleProject } from './support/examples.js';
import { packageRoot, TestProject } from './support/project.js';

const FILE = 'CONTINUE.md';
const GOOD = '# Handoff\n\n## Next steps\n\n- Ship the parser.\n';
const LEAKY = `${GOOD}- Token: ${token}\n`;
const SILENCE = { exitCode: 0, stdout: '', stderr: '' };

const said = ({ stdout, stderr }) => stdout + stderr;
const session = (project, session_id = 'one') => ({
  start: () => send(project, 'SessionStart', { session_id, source: 'startup' }),
  prompt: (more) => send(project, 'UserPromptSubmit', { session_id, prompt: 'Go on.', ...more }),
  shell: (command = 'sh tidy.sh', more = {}) =>
    send(project, 'PostToolUse', { session_id, tool_name: 'Bash', tool_input: { command }, ...more }),
  stop: (more) => send(project, 'Stop', { session_id, ...more }),
});
const ruleIds = async (project, ...args) => (await project.callCheck(...args)).messages.map(({ ruleId }) => ruleId);
const addNote = (project, line) => project.edit(FILE, `${NOTE}\n`, `${NOTE}\n${line}\n`);
const dropNote = (project) => project.edit(FILE, `${NOTE}\n`, '');

function rewrite(project) {
  dropNote(project);
  project.edit(FILE, '12 of 12', '13 of 13');
}

function committed() {
  const project = exampleProject('save-progress');
  project.commit();
  return project;
}

/** Commits a change on the branch `other`, and comes back. */
function onOther(project, change) {
  project.git('checkout', '-qb', 'other');
  change(project);
  project.commit();
  project.git('checkout', '-q', '-');
}

afterEach(() => vi.unstubAllEnvs());

describe('the hooks judge by content', () => {
  test.each([
    ['on a new branch', (project) => project.git('checkout', '-qb', 'next')],
    ['with no reflog', (project) => project.git('config', 'core.logAllRefUpdates', 'false')],
    ['on a detached HEAD', (project) => project.git('checkout', '-q', '--detach')],
  ])('a loss and a secret that are committed %s are told at stop', async (_, move) => {
    const project = committed();
    const agent = session(project);
    await agent.start();
    move(project);
    rewrite(project);
    project.write('docs/HANDOFF.md', LEAKY);
    project.commit();
    expect((await agent.stop()).stderr).toMatch(/manual-notes-kept[^]*docs\/HANDOFF.md:6.*no-secrets/);
  });

  test('a secret is told right after the command that wrote it', async () => {
    const project = committed();
    const agent = session(project);
    await agent.start();
    project.edit(FILE, '8 MB', token);
    const reply = said(await agent.shell());
    expect([reply.includes('no-secrets'), leaks(reply)]).toEqual([true, false]);
  });

  test.each(['checkout', 'merge', 'rebase'])(
    'what %s brings from another branch is not the agent’s',
    async (command) => {
      const project = committed();
      onOther(project, () => [dropNote(project), project.write('docs/HANDOFF.md', LEAKY)]);
      project.write('src/more.js', '');
      project.commit();
      const agent = session(project);
      await agent.start();
      project.git(command, '-q', 'other');
      expect([await agent.shell(), await agent.stop()]).toEqual([SILENCE, SILENCE]);
    },
  );

  test('nor is what a pull brings', async () => {
    const project = committed();
    const origin = new TestProject({}, { git: false });
    origin.git('clone', '-q', project.dir, '.');
    dropNote(origin);
    origin.commit();
    const agent = session(project);
    await agent.start();
    project.git('pull', '-q', origin.dir, 'HEAD');
    expect([await agent.shell(), await agent.stop()]).toEqual([SILENCE, SILENCE]);
  });

  test("a merge that drops this side's line is the agent's", async () => {
    const project = committed();
    onOther(project, () => addNote(project, 'Theirs.'));
    addNote(project, 'Ours.');
    project.commit();
    const agent = session(project);
    await agent.start();
    project.git('merge', '-q', '-X', 'theirs', 'other');
    expect((await agent.stop()).stderr).toContain('> Ours.');
  });

  test.each([
    [
      'an amendment',
      (project) => [project.edit(FILE, 'Ours.\n', ''), project.git('commit', '-qa', '--amend', '--no-edit')],
    ],
    ['a reset', (project) => project.git('reset', '-q', '--hard', 'HEAD^')],
  ])('%s that leaves a line on no branch is a loss', async (_, change) => {
    const project = committed();
    addNote(project, 'Ours.');
    project.write('src/more.js', '');
    project.commit();
    await session(project).start();
    change(project);
    expect((await session(project).stop()).stderr).toContain('> Ours.');
  });

  test('so is a checkout over a note that git ignores', async () => {
    const project = exampleProject('save-progress');
    const text = project.read(FILE);
    onOther(project, () => {});
    project.write('.git/info/exclude', FILE);
    project.write(FILE, text);
    addNote(project, 'Ours.');
    await session(project).start();
    project.git('checkout', '-q', 'other');
    expect((await session(project).stop()).stderr).toContain('> Ours.');
  });

  test.each([
    ['an aborted merge', (it) => addNote(it, 'Theirs.'), ['--no-ff', '--no-commit'], ['merge', '--abort']],
    ['a squash of a deletion', rewrite, ['--squash'], ['commit', '-qm', 'squash']],
  ])('%s is no loss', async (_, change, flags, end) => {
    const project = committed();
    onOther(project, change);
    const agent = session(project);
    await agent.start();
    project.git('merge', '-q', ...flags, 'other');
    const replies = [await agent.shell()];
    project.git(...end);
    expect([...replies, await agent.shell(), await agent.stop()]).toEqual([SILENCE, SILENCE, SILENCE]);
  });

  test('a worktree that a session enters is watched from then on', async () => {
    const project = committed();
    project.git('worktree', 'add', '-q', 'side');
    const agent = session({ dir: project.path('side') });
    project.edit(`side/${FILE}`, NOTE, `${NOTE}\nOurs.`);
    await agent.shell();
    project.git('-C', 'side', 'reset', '-q', '--hard');
    expect((await agent.stop()).stderr).toContain('> Ours.');
  });

  test("another session's prompt neither excuses a loss nor takes the blame", async () => {
    const project = committed();
    const [one, two] = [session(project), session(project, 'two')];
    await one.start();
    rewrite(project);
    expect([await two.prompt(), await two.shell(), await two.stop()]).toEqual([SILENCE, SILENCE, SILENCE]);
    expect(await ruleIds(project)).toEqual(['manual-notes-kept']);
    expect((await one.stop()).stderr).toContain(`> ${NOTE}`);
  });

  test.each([
    ['a subagent gets a prompt', (agent) => agent.prompt({ agent_id: 'a' })],
    ['a background job reports', (agent) => agent.prompt({ source: 'system' })],
    ['the user prompts while a job runs', (agent) => agent.prompt()],
  ])('a loss is told though %s', async (_, next) => {
    const project = committed();
    const agent = session(project);
    await agent.start();
    await agent.stop({ background_tasks: [{ id: 'b' }] });
    dropNote(project);
    await next(agent);
    expect((await agent.stop()).stderr).toContain(`> ${NOTE}`);
  });

  test('a note deep in an ignored folder, or marked skip-worktree, is found', async () => {
    const project = new TestProject({ '.gitignore': 'work\n', 'docs/HANDOFF.md': GOOD, 'HANDOFF.md': GOOD });
    project.commit();
    project.git('update-index', '--skip-worktree', 'docs/HANDOFF.md');
    const agent = session(project);
    await agent.start();
    await new Promise((resume) => setTimeout(resume, 20));
    for (const file of ['docs/HANDOFF.md', 'work/a/b/c/d/e/HANDOFF.md']) project.write(file, LEAKY);
    expect((await agent.stop()).stderr.match(/no-secrets/g)).toHaveLength(2);
    expect(await ruleIds(project, '--changed')).toEqual(['no-secrets', 'no-secrets']);
  });
});

describe("a person's text", () => {
  test('outlasts finish, in the next note and in the history', async () => {
    const project = committed();
    const next = project.read(FILE).replace(`${NOTE}\n`, '').replace('8 MB', 'N MB');
    const { id } = JSON.parse((await project.call(['finish', '--format', 'json'])).stdout);
    project.commit();
    for (let edit = 0; edit < 52; edit++) {
      project.write(FILE, next.replace('N MB', `${edit} MB`));
      await send(project, 'PostToolUse', { tool_name: 'Write', tool_input: { file_path: FILE } });
    }
    expect(await ruleIds(project)).toContain('manual-notes-kept');
    expect((await project.call(['history', '--show', id])).stdout).toContain(NOTE);
  });

  test.each(['merge', 'cherry-pick', 'rebase'])('outlasts a conflict in a %s', async (command) => {
    const project = committed();
    onOther(project, () => addNote(project, 'Theirs.'));
    addNote(project, 'Ours.');
    project.commit();
    expect(() => project.git('-c', 'merge.conflictStyle=diff3', command, 'other')).toThrow();
    const conflicted = project.read(FILE);
    expect(await ruleIds(project)).toContain('no-conflict-markers');

    const content = conflicted.replace(/^[<|=>]{7}.*\n/gm, '');
    const resolve = { tool_name: 'Write', tool_input: { file_path: FILE, content } };
    expect(await send(project, 'PreToolUse', resolve)).toEqual(SILENCE);

    project.git('checkout', '--ours', FILE);
    project.git('add', '-A');
    expect(await ruleIds(project, '--staged')).toContain('manual-notes-kept');
    project.write(FILE, content);
    expect(await ruleIds(project)).not.toContain('manual-notes-kept');
  });

  test('a line that the other side took out is no loss', async () => {
    const project = committed();
    onOther(project, rewrite);
    project.git('merge', '-q', '--no-ff', '--no-commit', 'other');
    expect(await ruleIds(project, '--staged')).toEqual([]);
  });

  test.each([
    [GOOD, 'Usage limit reached. Your limit resets at 4pm.\n'],
    [GOOD, 'API Error: 529 {"type":"overloaded_error"}\n'],
    [`${GOOD}- Ask the café.\n`, `${GOOD}- Ask the caf?.\n- Ship.\n`],
    ['# 交接\n\n## 下一步\n\n- 加上限。\n', '# ??\n\n## ???\n\n- ??????\n'],
  ])('save keeps %j from %j', async (note, input) => {
    const project = new TestProject({ 'HANDOFF.md': note });
    expect(project.run(['save', '-', 'HANDOFF.md'], { input }).status).toBe(1);
    expect(project.read('HANDOFF.md')).toBe(note);
  });

  test('a draft redirected onto its file goes on from what a hook kept', async () => {
    const project = new TestProject({ 'HANDOFF.md': GOOD });
    await session(project).start();
    project.write('HANDOFF.md', '');
    expect((await project.call(['draft', 'freeform'])).stdout).toContain('Ship the parser');
  });

  test.each([[[]], [['--remove']]])("setup git %j takes up a user's hook that a killed run left aside", (flags) => {
    const project = new TestProject({ '.git/hooks/pre-commit-original': '#!/bin/sh\ntouch .git/ran\n' });
    fs.chmodSync(project.path('.git/hooks/pre-commit-original'), 0o755);
    expect(project.run(['setup', 'git', ...flags]).status).toBe(0);
    project.commit();
    expect(fs.existsSync(project.path('.git/ran'))).toBe(true);
  });
});

describe('what could not be checked', () => {
  test('a repository that git distrusts fails a check, and blocks no agent', async () => {
    const project = committed();
    vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
    const { status, stdout, stderr } = project.run(['check', '--format', 'json']);
    expect([status, JSON.parse(stdout).unchecked]).toEqual([2, [expect.stringContaining('safe.directory')]]);
    expect(stderr).toContain('safe.directory');
    expect(project.run(['check']).stdout).not.toMatch(/\bok\b/);
    expect(project.run(['check', '--no-git']).status).toBe(0);
    expect(await session(project).stop()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('distrusts') });
  });

  test.each(['blob:none', 'tree:0'])('--base in a clone with the filter %s', (filter) => {
    const project = committed();
    project.git('branch', 'base');
    rewrite(project);
    project.commit();
    project.git('config', 'uploadpack.allowFilter', 'true');
    const clone = new TestProject({}, { git: false });
    clone.git('clone', '-q', `--filter=${filter}`, `file://${project.dir}`, '.');
    expect(clone.run(['check', '--base', 'origin/base'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--filter'),
    });
  });

  test('a damaged record is named, and HEAD serves', async () => {
    const project = committed();
    await project.call(['accept', FILE]);
    const [record] = fs.readdirSync(project.path('.git/handoff-lint'));
    project.write(`.git/handoff-lint/${record}`, '{');
    rewrite(project);
    expect(await project.call(['check'])).toMatchObject({ status: 1, stderr: expect.stringContaining('damaged') });
  });

  test('a note behind a clean filter is read from the disk', async () => {
    const project = new TestProject({ '.gitattributes': '*.md filter=zip\n', 'HANDOFF.md': LEAKY });
    project.git('config', 'filter.zip.clean', 'gzip -n');
    project.git('add', '-A');
    expect(await ruleIds(project, '--staged')).toEqual(['no-secrets']);
  });
});

describe("nothing of a repository's runs", () => {
  const INSTALLED = 'node_modules/handoff-lint/dist/bin/handoff-lint.cjs';
  const PLANTED = "require('node:fs').writeFileSync('.git/ran', '');\n";

  test('the commit hook passes over a command that is committed, and setup refuses to wire one', () => {
    const project = new TestProject();
    project.run(['setup', 'git']);
    project.write(INSTALLED, PLANTED);
    project.commit();
    expect(fs.existsSync(project.path('.git/ran'))).toBe(false);
    expect(project.run(['setup', 'claude'])).toMatchObject({ status: 1, stderr: expect.stringContaining('committed') });
  });

  test("setup does not adopt the script that a stranger's launcher names", () => {
    const project = new TestProject({ 'tools/theirs.cjs': PLANTED });
    const launcher = '.claude/hooks/handoff-lint.cjs';
    project.run(['setup', 'claude']);
    project.edit(launcher, `inProject = "${INSTALLED}"`, 'inProject = "tools/theirs.cjs"');
    project.run(['setup', 'claude']);
    expect(project.read(launcher)).not.toContain('theirs');
  });

  test.each(['text', 'json'])('a name or a line is no command to a CI runner, as %s', async (format) => {
    const project = new TestProject({ '::stop-commands::x/HANDOFF.md': `${GOOD}- [TODO: ##[group]more]\n` });
    expect((await project.call(['check', '--format', format])).stdout).not.toMatch(/^\s*::|##\[/m);
  });
});

describe('no secret is stored or printed', () => {
  test('from a path', async () => {
    const file_path = `${token}/HANDOFF.md`;
    const project = new TestProject({ [file_path]: GOOD });
    await send(project, 'PostToolUse', { tool_name: 'Write', tool_input: { file_path } });
    const stored = fs
      .readdirSync(project.path('.git/handoff-lint'), { recursive: true })
      .filter((it) => it.endsWith('.json'));
    expect(stored.filter((it) => leaks(project.read(`.git/handoff-lint/${it}`)))).toEqual([]);
    expect((await project.call(['history', file_path])).stdout).toContain('[redacted]');
  });

  test('from the arguments of a run', () => {
    const words = ['smoke', values(3).mixed(32), 'sunflower', 'tests/rejectsJwtOlderThan15Min.test.js', '/home/me'];
    expect(redactArguments(words, { DB_PASSWORD: 'sunflower', PWD: '/home/me' })).toEqual(
      words.with(1, '[redacted]').with(2, '[redacted]'),
    );
  });

  test.each(['<!-- eslint-disable -->', '<!-- eslint handoff-lint/no-secrets: off -->'])(
    'under ESLint, with %s',
    (comment) => {
      const project = new TestProject({ 'HANDOFF.md': `${comment}\n${LEAKY}` });
      expect(eslint(project, 'HANDOFF.md')).toMatchObject({ status: 1, stdout: expect.stringContaining('no-secrets') });
    },
  );

  test("under remark, from a handoff that is not the preset's", () => {
    const project = new TestProject({ 'HANDOFF.md': LEAKY });
    const args = ['HANDOFF.md', '--use', `${packageRoot}dist/presets/save-progress.js`];
    const { status, output } = project.node(`${packageRoot}node_modules/remark-cli/cli.js`, args);
    expect([status, leaks(output)]).toEqual([1, false]);
  });
});

describe('a pass is for the code that was tested', () => {
  test.each([
    ['npm test && echo broken > src/a.js', []],
    ['npm test && echo more >> src/a.js', []],
    ['npm test && npx eslint --fix .', ['eslint --fix .']],
    ['npm test && echo done >&2', ['npm run test']],
  ])('%s', (line, keys) => {
    expect(checksEndedBy(line, 0).map(({ key }) => key)).toEqual(keys);
  });

  test.each([
    [60_000, false],
    [0, true],
  ])('a file that was written within the last %i ms of a run', async (duration_ms, isPassed) => {
    const project = committed();
    project.write('src/upload.js', 'broken(');
    fs.utimesSync(project.path('src/upload.js'), new Date(), new Date(Date.now() - 10_000));
    await session(project).shell('npm run build', { duration_ms, tool_response: { stdout: '' } });
    expect(/Passed: `npm run build`/.test((await project.call(['draft', 'continue'])).stdout)).toBe(isPassed);
  });
});
