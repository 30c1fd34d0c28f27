import fs from 'node:fs';
import widthOf from 'string-width';
import { describe, expect, test } from 'vitest';
import { eslint, send, token } from '../hosts/support.js';
import { exampleProject } from '../support/examples.js';
import { packageRoot, TestProject } from '../support/project.js';

const FILE = 'CONTINUE.md';
const step = (text) => `## Next actions\n\n1. ${text}\n   - Acceptance: It reads back.\n`;
const first = (goal) =>
  `## Current task\n- Goal: ${goal}\n- Deliverables: Code.\n- Done when: It works.\n## Progress\n- Partial: Begun.\n${step(`Go on with ${goal}`)}`;
const free = (goal, next = 'Measure it.') => `# Handoff\n\n## Goal\n\n${goal}\n\n## Next steps\n\n- ${next}\n`;
const update = (project, input, ...args) => project.call(['save', '--update', '-', ...args], { input });
const ruleIds = async (project, ...args) => (await project.callCheck(...args)).messages.map(({ ruleId }) => ruleId);

function committed(example = 'save-progress') {
  const project = exampleProject(example);
  project.commit();
  return project;
}

describe('save --update', () => {
  test.each([
    [
      'CONTINUE.md',
      undefined,
      '## Decisions (client)\n- One, because of A.\n## Decisions (server)\n- Two, because of B.',
    ],
    ['HANDOFF.md', free('Ship it.'), '## Next steps\n- One\n## TODO\n- Two'],
    [
      'HANDOFF.md',
      '# Handoff\n\n## Status\n\nOld.\n\n### Next steps\n\n- Old\n',
      '## Next steps\n- Two\n## Status\nOne',
    ],
  ])('of %s writes both of two sections that have one place', async (file, text, input) => {
    const project = text ? new TestProject({ [file]: text }) : committed();
    expect((await update(project, input, file)).status).toBe(0);
    expect(project.read(file)).toMatch(/One[^]*\n#+ \w.*\n- Two/);
  });

  test.each(['03/11/2026', '2026-02-30'])('renews the date %s, which is none', async (date) => {
    const project = committed();
    project.edit(FILE, '2026-11-03T17:40:00+01:00', date);
    expect((await update(project, step('Quote cells.'))).status).toBe(0);
    expect(project.read(FILE)).not.toContain(date);
  });

  test.each(['save-progress', 'save-progress-zh', 'save-progress-ja'])(
    'of %s renews the facts and the results',
    async (name) => {
      const project = committed(name);
      const before = JSON.parse((await project.call(['parse', FILE])).stdout);
      for (const file of ['src/upload.js', 'src/more.js']) project.write(file, '// begun\n');
      expect((await update(project, step('Quote cells.'))).status).toBe(0);
      const after = JSON.parse((await project.call(['parse', FILE])).stdout);
      expect(await ruleIds(project)).toEqual([]);
      expect(after).toMatchObject({
        nextActions: [{ action: 'Quote cells.' }],
        decisions: before.decisions,
        $notes: before.$notes,
      });
      expect(project.git('rev-parse', 'HEAD')).toContain(after.snapshot.commit);
      expect([after.gitState.uncommitted.length, after.verification.passed]).toEqual([2, []]);
      expect(after.verification.notRun.join()).toContain('npm test');
    },
  );

  test('writes a first note with the recorded runs and no absolute path, but not one with no next action', async () => {
    const project = new TestProject({ 'a.js': '' });
    project.commit();
    project.run(['run', '--', 'node', '--check', 'a.js']);
    expect((await update(project, '## Current task\n- Goal: Quote.\n')).status).toBe(1);
    await update(project, first('Quote cells.'));
    expect(await ruleIds(project)).toEqual([]);
    expect(project.read(FILE)).toContain('- Passed: `node --check a.js`');
    expect(project.read(FILE)).not.toContain(project.dir);
  });

  test('keeps the rest byte for byte, and adds an unknown section above the manual notes', async () => {
    const top = '\ufeff# Upload\r\n\r\n### Scars\r\n\r\n*  A\u00a0wide   gap\r\n\r\n';
    const notes = '<!-- continue:manual-notes:start -->\r\nMine.\r\n<!-- continue:manual-notes:end -->\r\n';
    const project = new TestProject({ 'HANDOFF.md': `${top}### Next steps\r\n\r\n- Old\r\n\r\n${notes}` });
    await update(project, '## Next steps\n\n- New\n\n## Rollback\n\nFlip it.\n');
    expect(project.read('HANDOFF.md')).toBe(
      `${top}### Next steps\r\n\r\n- New\r\n\r\n### Rollback\r\n\r\nFlip it.\r\n\r\n${notes}`,
    );
  });

  test.each(['', 'Just words.\n', `Above.\n\n${step('Go.')}`, step(token)])('changes nothing for %#', async (input) => {
    const project = committed();
    expect((await update(project, input)).status).toBe(1);
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test('names all that is wrong at once, and a decision or goal that is gone', async () => {
    const project = committed();
    expect((await update(project, `${step(token)}\n## Progress\n\nTBD\n`)).stderr).toMatch(/secret.*has errors/);
    const { stdout } = await update(project, `${first('Show thumbnails.')}## Decisions\n\nNone\n`);
    expect(stdout).toMatch(/The goal was: Make an[^]*decision: Chunks are 8 MB/);
  });

  test('is taught in at most 600 tokens', () => {
    expect(fs.statSync(`${packageRoot}skills/save-handoff/SKILL.md`).size / 4).toBeLessThanOrEqual(600);
  });
});

describe('several sessions', () => {
  test("a whole write over another's version is refused once, with its task", async () => {
    const project = new TestProject();
    const write = (name, session_id, content) =>
      send(project, name, { session_id, tool_name: 'Write', tool_input: { file_path: 'HANDOFF.md', content } });
    for (const session_id of ['one', 'two']) await send(project, 'SessionStart', { session_id });
    project.write('HANDOFF.md', free('Build the search.'));
    await write('PostToolUse', 'one');
    expect((await write('PreToolUse', 'one', free('More.'))).exitCode).toBe(0);
    expect((await write('PreToolUse', 'two', free('Login.'))).stderr).toMatch(/Build the search.*HANDOFF-TOPIC/);
    expect((await write('PreToolUse', 'two', free('Login.'))).exitCode).toBe(0);
  });

  test('three worktrees are listed, and merged back with every side', async () => {
    const project = committed();
    const sides = { a: 'Build the search.', b: '接受很长的名字。', c: 'Cache it.' };
    for (const [name, goal] of Object.entries(sides)) {
      project.git('worktree', 'add', '-qb', name, `.claude/worktrees/${name}`);
      const cwd = project.path(`.claude/worktrees/${name}`);
      expect((await project.call(['save', '--update', '-'], { cwd, input: first(goal) })).status).toBe(0);
      project.git('-C', cwd, 'commit', '-qam', name);
    }
    const { notes } = JSON.parse((await project.call(['list', '--format', 'json'])).stdout);
    expect(notes.slice(1)).toMatchObject(
      Object.entries(sides).map(([branch, task]) => ({ file: FILE, branch, task, state: 'live' })),
    );
    const rows = (await project.call(['list'])).stdout.split('\n').slice(2, 5);
    expect(new Set(rows.map((row) => widthOf(row.slice(0, row.indexOf('Go on'))))).size).toBe(1);

    project.git('merge', '-q', 'a');
    expect(() => project.git('merge', 'b')).toThrow();
    const { stdout } = await project.call(['draft']);
    expect(stdout).toMatch(/Go on with Build[^]*Go on with 接受/);
    expect(stdout).not.toContain('<<<<');
    expect((await update(project, first('Both.'))).status).toBe(0);
    expect(await ruleIds(project, FILE)).toEqual([]);
  });

  test("a removed worktree's note is resumed on its branch", async () => {
    const project = new TestProject({ '.gitignore': 'HANDOFF.md\n' });
    project.commit();
    project.git('worktree', 'add', '-qb', 'side', 'w');
    await project.call(['save', '-', 'HANDOFF.md'], { cwd: project.path('w'), input: free('Build the search.') });
    project.git('worktree', 'remove', 'w');
    project.git('checkout', '-q', 'side');
    expect((await project.call(['resume'])).stdout).toContain('Build the search');
  });
});

test('--only-new passes 40 old notes, and fails on a new finding or any secret', async () => {
  const old = free('[TODO: the goal]');
  const project = new TestProject(
    Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`p${at}/HANDOFF.md`, old])),
  );
  project.write('p0/HANDOFF.md', `${old}- Token: ${token}\n`);
  const base = project.commit();
  project.write('p1/HANDOFF.md', old.replace('## Goal', 'Moved down.\n\n## Goal'));
  project.write('p2/HANDOFF.md', `${old}- [TODO: the goal]\n`);
  project.commit();
  expect(await ruleIds(project, '--only-new', '--base', base)).toEqual(['no-secrets', 'no-placeholders']);
});

describe('a rule in the config', () => {
  const TICKET = { in: 'next-action', require: 'UP-\\d+', severity: 'error', message: 'No ticket in {text}' };
  const withRule = (rule, text = free('Upload.'), more = {}) =>
    new TestProject({
      'HANDOFF.md': text,
      '.handoff-lint.json': JSON.stringify({ customRules: { 'team/own': rule }, ...more }),
    });

  test('runs in every front end', async () => {
    const project = withRule(TICKET);
    expect((await project.callCheck()).messages).toMatchObject([{ line: 9, message: 'No ticket in "Measure it."' }]);
    expect((await send(project, 'Stop')).stderr).toContain('team/own');
    expect((await project.call(['explain', 'team/own'])).stdout).toContain('UP-');
    expect(eslint(project, 'HANDOFF.md').stdout).toContain('handoff-lint/team/own');
    project.write('CONTINUE.md', exampleProject('save-progress').read('CONTINUE.md'));
    const args = ['CONTINUE.md', '--use', `${packageRoot}dist/presets/save-progress.js`, '--no-color'];
    expect(project.node(`${packageRoot}node_modules/remark-cli/cli.js`, args).stderr).toMatch(/error.*No ticket/);
  });

  test.each([
    [{ ...TICKET, unless: 'Measure' }, free('Upload.'), {}],
    [TICKET, `<!--lint disable team/own-->\n\n${free('Upload.')}`, {}],
    [TICKET, free('Upload.'), { rules: { 'team/own': 'off' } }],
    [{ forbid: 'z*', message: 'No z' }, free('Upload.'), {}],
  ])('finds nothing where it is excused: %#', async (...given) => {
    expect(await ruleIds(withRule(...given))).toEqual([]);
  });

  test.each([
    [{ ...TICKET, in: 'next' }, '"next"'],
    [{ ...TICKET, require: '(' }, 'team/own'],
    [{ message: 'None' }, 'one of'],
    [{ forbid: '(a+)+$', message: 'Slow' }, 'took over'],
  ])('that is bad gets one line: %#', async (rule, words) => {
    const { status, stderr } = await withRule(rule, free(`${'a'.repeat(50)}!`)).call(['check']);
    expect([status, stderr.trimEnd().split('\n')]).toEqual([2, [expect.stringContaining(words)]]);
  });
});
