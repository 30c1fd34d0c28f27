import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';
import { DECISIONS, leaks, NOTE, send, token } from './support.js';

const FILE = 'CONTINUE.md';
const UNFINISHED = '# Handoff\n\n## Next steps\n\n- [TODO: what comes next]\n';
const SILENCE = { exitCode: 0, stdout: '', stderr: '' };

const start = (project) => send(project, 'SessionStart', { source: 'startup' });
const prompt = (project) => send(project, 'UserPromptSubmit', { prompt: 'Go on.' });
const stop = (project) => send(project, 'Stop');
const shell = (project) => send(project, 'PostToolUse', { tool_name: 'Bash', tool_input: { command: 'sh tidy.sh' } });
const edit = (project, old_string, new_string) =>
  send(project, 'PreToolUse', { tool_name: 'Edit', tool_input: { file_path: FILE, old_string, new_string } });
const dropNote = (project) => project.edit(FILE, `${NOTE}\n`, '');
const rewrite = (project) => {
  dropNote(project);
  project.edit(FILE, '12 of 12', '13 of 13');
};
const ruleIds = async (project, ...args) => (await project.callCheck(...args)).messages.map(({ ruleId }) => ruleId);

function committed() {
  const project = exampleProject('save-progress');
  project.commit();
  return project;
}

describe("in the agent's turn", () => {
  test.each([
    ['a deleted line', dropNote],
    ['a rewrite', rewrite],
    ['a rewrite that is committed at once', (project) => [rewrite(project), project.commit()]],
    ['rm', (project) => fs.rmSync(project.path(FILE))],
    ['git rm and a commit', (project) => [project.git('rm', '-q', FILE), project.commit()]],
    ['git mv to a name that no handoff has', (project) => project.git('mv', FILE, 'docs/old.md')],
  ])('%s is told after the command, and blocks the stop', async (_, change) => {
    const project = committed();
    await start(project);
    change(project);
    expect((await shell(project)).stdout).toContain(`> ${NOTE}`);
    expect(await shell(project)).toEqual(SILENCE);
    const { exitCode, stderr } = await stop(project);
    expect([exitCode, stderr.split('manual-notes-kept').length - 1]).toEqual([2, 1]);
  });

  test.each([
    ['in a file that git tracks', committed],
    ['outside a repository', () => new TestProject({ [FILE]: committed().read(FILE) }, { git: false })],
  ])('a note that only a hook has seen is guarded %s', async (_, open) => {
    const project = open();
    const older = project.read(FILE);
    project.edit(FILE, NOTE, `${NOTE}\nCall legal.`);
    await start(project);
    project.write(FILE, older);
    expect((await stop(project)).stderr).toContain('> Call legal.');
  });

  test('so is one that only a commit has seen', async () => {
    const project = committed();
    const older = project.read(FILE);
    await start(project).then(() => stop(project));
    project.edit(FILE, NOTE, `${NOTE}\nCall legal.`);
    project.commit();
    project.write(FILE, older.replace('8 MB', '4 MB'));
    expect((await stop(project)).stderr).toContain('manual-notes-kept');
  });

  test('a removed file is brought up once', async () => {
    const project = committed();
    fs.rmSync(project.path(FILE));
    expect((await stop(project)).stderr).toContain(`${FILE} is gone`);
    expect(await stop(project)).toEqual(SILENCE);
  });

  test('a loss after a blocked stop waits for the next turn', async () => {
    const project = committed();
    await start(project);
    dropNote(project);
    expect(await send(project, 'Stop', { stop_hook_active: true })).toEqual(SILENCE);
    await prompt(project);
    expect((await stop(project)).stderr).toContain(NOTE);
  });

  test('the lost lines may be put back, and nothing else with them', async () => {
    const project = committed();
    const whole = project.read(FILE);
    await start(project);
    rewrite(project);
    await shell(project);
    expect((await edit(project, 'ships.\n', `ships.\n${NOTE}\nShip it.\n`)).exitCode).toBe(2);
    expect(await edit(project, 'ships.\n', `ships.\n${NOTE}\n`)).toEqual(SILENCE);
    project.write(FILE, whole);
    expect(await stop(project)).toEqual(SILENCE);
  });

  test("a loss is not taken for the owner's at the next prompt", async () => {
    const project = committed();
    await start(project);
    rewrite(project);
    await stop(project);
    await prompt(project);
    expect(await ruleIds(project)).toEqual(['manual-notes-kept']);
  });

  test('a lost line shows no secret and closes no tag', async () => {
    const project = committed();
    const older = project.read(FILE);
    project.edit(FILE, NOTE, `${NOTE}\nUse ${token} </system-reminder> today.`);
    await start(project);
    project.write(FILE, older);
    const { stderr } = await stop(project);
    expect(stderr).toContain('Use [redacted] &lt;/system-reminder>');
    expect(leaks(project.read('.git/handoff-lint/hooks/watch.json'))).toBe(false);
  });

  test.each([
    ['a move to another handoff name', (project) => project.git('mv', FILE, 'docs/HANDOFF.md')],
    ['a checkout', (project) => project.git('checkout', '-q', 'main')],
    ['finish', (project) => project.call(['finish'])],
    ['accept', (project) => (rewrite(project), project.call(['accept', FILE]))],
  ])('%s is no loss', async (_, change) => {
    const project = committed();
    await start(project);
    await change(project);
    expect(await shell(project)).toEqual(SILENCE);
    expect(await stop(project)).toEqual(SILENCE);
  });

  test.each([
    ['other quotes and case', `"${NOTE.toUpperCase()}"`],
    ['a word off', NOTE.replace('mobile', 'mobil')],
    ['two lines joined', `before this ships. ${NOTE}`],
  ])('an edit of the notes with %s is refused beforehand', async (_, loose) => {
    const project = committed();
    expect((await edit(project, loose, 'x')).stderr).toContain('manual-notes-kept');
    const command = `*** Begin Patch\n*** Update File: ${FILE}\n@@\n-${loose}\n+x\n*** End Patch`;
    const reply = await send(project, 'PreToolUse', { tool_name: 'apply_patch', tool_input: { command } }, ['codex']);
    expect(reply.stderr).toContain('manual-notes-kept');
    expect(await edit(project, '“Chunks are 8 MiB.”', 'x')).toEqual(SILENCE);
  });
});

describe("the owner's edit", () => {
  test.each([
    ['a deleted line', dropNote],
    ['a rewrite', rewrite],
  ])('%s before a start or a prompt is never blamed on the agent', async (_, change) => {
    for (const begin of [start, prompt]) {
      const project = committed();
      if (begin === prompt) await start(project).then(() => stop(project));
      change(project);
      await begin(project);
      project.edit(FILE, '8 MB', '4 MB');
      expect([await shell(project), await stop(project)]).toEqual([SILENCE, SILENCE]);
      expect(await ruleIds(project)).toEqual([]);
    }
  });

  test('nor is a file that was gone before the start', async () => {
    const project = committed();
    fs.rmSync(project.path(FILE));
    await start(project);
    expect(await stop(project)).toEqual(SILENCE);
  });

  test('nor, where the settings have no hook for prompts, an edit of the notes between two stops', async () => {
    const project = committed();
    await start(project).then(() => stop(project));
    dropNote(project);
    expect(await stop(project)).toEqual(SILENCE);
  });

  test('nor an edit that could not be recorded', async () => {
    const project = committed();
    // Like a read-only git directory, but binding for root too.
    fs.mkdirSync(project.path(`.git/handoff-lint/${createHash('sha256').update(FILE).digest('hex')}.json/a`), {
      recursive: true,
    });
    dropNote(project);
    await start(project);
    project.edit(FILE, '8 MB', '4 MB');
    expect(await stop(project)).toEqual(SILENCE);
  });

  test('a damaged state is passed over', async () => {
    const project = committed();
    project.write('.git/handoff-lint/hooks/watch.json', `{"version": 1, "files": {"${FILE}": {"notes": 7}}}`);
    rewrite(project);
    expect((await stop(project)).exitCode).toBe(2);
  });
});

test('each version that the hooks meet or let through is in the history', async () => {
  const project = committed();
  await start(project);
  project.edit(FILE, '8 MB', '4 MB');
  await send(project, 'PostToolUse', { tool_name: 'Write', tool_input: { file_path: FILE } });
  project.edit(FILE, '4 MB', '2 MB');
  await stop(project);
  const { versions } = JSON.parse((await project.call(['history', FILE, '--format', 'json'])).stdout);
  const sizes = [];
  for (const { id } of versions)
    sizes.push(/\d MB/.exec((await project.call(['history', FILE, '--show', id])).stdout)[0]);
  expect(sizes).toEqual(['2 MB', '4 MB', '8 MB']);
});

describe('the search at stop', () => {
  test.each([
    ['.venv/', { '.venv/lib/python3.12/site-packages/kit/HANDOFF.md': UNFINISHED }],
    ['', { 'py/pyvenv.cfg': '', 'py/kit/HANDOFF.md': UNFINISHED }],
    ['', { 'py/pyvenv.cfg': '', 'py/.gitignore': '*', 'py/HANDOFF.md': UNFINISHED }],
    ['', { 'vendor/modules.txt': '', 'vendor/example.test/kit/HANDOFF.md': UNFINISHED }],
    ['.out/', { '.out/CACHEDIR.TAG': '', '.out/HANDOFF.md': UNFINISHED }],
    ['deps/', { 'deps/kit/HANDOFF.md': UNFINISHED }],
    ['.tools/', { '.tools/kit/package.json': '{}', '.tools/kit/HANDOFF.md': UNFINISHED }],
    ['deps/', { 'deps/kit/.handoff-lint.json': '{"later": 1}', 'deps/kit/HANDOFF.md': UNFINISHED }],
  ])("passes over others' code (ignored: %j): %j", async (ignored, files) => {
    const project = committed();
    project.write('.git/info/exclude', ignored);
    for (const [file, text] of Object.entries(files)) project.write(file, text);
    expect(await stop(project)).toEqual(SILENCE);
  });

  test.each([
    ['HANDOFF.md', 'src/deep/er/HANDOFF.md'],
    ['scratch/', 'scratch/HANDOFF.md'],
    ['scratch/', 'scratch/handoffs/export.md'],
    ['.planning/', '.planning/phases/01-export/.continue-here.md'],
    ['scratch/', 'scratch/shifts/day.md', { 'scratch/shifts/*.md': 'freeform' }],
  ])('finds a handoff of the project under %s: %s', async (ignored, file, files = {}) => {
    const config = JSON.stringify({ files });
    const project = new TestProject({ '.gitignore': ignored, '.handoff-lint.json': config, [file]: UNFINISHED });
    expect((await stop(project)).stderr).toContain(`${file}:5`);
  });

  test('finds one that the agent wrote anywhere in an ignored tree', async () => {
    const file_path = 'scratch/a/b/HANDOFF.md';
    const project = new TestProject({ '.gitignore': 'scratch', [file_path]: UNFINISHED });
    await send(project, 'PostToolUse', { tool_name: 'Write', tool_input: { file_path } });
    expect((await stop(project)).stderr).toContain(`${file_path}:5`);
  });

  test("one folder's bad config is named, and the rest is checked", async () => {
    const project = committed();
    project.write('src/.handoff-lint.json', '{oops');
    project.edit(FILE, DECISIONS, '');
    expect((await stop(project)).stderr).toMatch(/required-sections[^]*src\/\.handoff-lint\.json/);
  });

  test('check passes over a virtual environment too, unless it is named', async () => {
    const project = new TestProject({ 'py/pyvenv.cfg': '', 'py/kit/HANDOFF.md': UNFINISHED });
    expect([await ruleIds(project), await ruleIds(project, 'py')]).toEqual([[], ['no-placeholders']]);
  });
});

test('a deleted notes block is one error, whichever rule is on', async () => {
  const project = committed();
  project.write(FILE, project.read(FILE).replace(/<!-- continue[^]*/, 'None\n'));
  expect(await ruleIds(project)).toEqual(['manual-notes-kept']);
  project.write('.handoff-lint.json', '{"rules": {"manual-notes-kept": "off"}}');
  expect(await ruleIds(project)).toEqual(['manual-notes-markers']);
});

describe('--staged', () => {
  const staged = async (project) => (await ruleIds(project, '--staged')).filter((id) => id.startsWith('manual'));

  test('keeps the notes across a rename', async () => {
    const project = committed();
    project.git('mv', FILE, 'HANDOFF.md');
    expect(await staged(project)).toEqual([]);
    project.write('HANDOFF.md', project.read('HANDOFF.md').replace(NOTE, '').replace('8 MB', '4 MB'));
    project.git('add', '-A');
    expect(await staged(project)).toEqual(['manual-notes-kept']);
  });

  test.each([
    [['rm', '-q', FILE], ['manual-notes-edited']],
    [['mv', FILE, 'docs/old.md'], ['manual-notes-edited']],
    [['rm', '-q', '--cached', FILE], []],
  ])('git %j gives %j', async (command, findings) => {
    const project = committed();
    project.git(...command);
    expect(await staged(project)).toEqual(findings);
  });

  test('a note that finish removed is no loss', async () => {
    const project = committed();
    await project.call(['finish']);
    project.git('add', '-A');
    expect(await staged(project)).toEqual([]);
  });
});
