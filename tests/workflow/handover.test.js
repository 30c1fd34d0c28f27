import fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { send } from '../hosts/support.js';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';

const FILE = 'HANDOFF.md';
const note = (step, more = '') => `# Handoff\n\n${more}## Next steps\n\n1. ${step}\n`;
const filler = (title, line = 'A batch was sent and compared with its source.') =>
  `## ${title}\n\n${`- ${line}\n`.repeat(70)}\n`;
const brief = async (project, ...args) =>
  JSON.parse((await project.call(['resume', '--format', 'json', ...args])).stdout);

async function given(project, fields = {}, client = 'claude') {
  const { stdout } = await send(project, 'SessionStart', { source: 'startup', ...fields }, [client]);
  return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
}

function commitAgo(project, days) {
  vi.stubEnv('GIT_COMMITTER_DATE', new Date(Date.now() - days * 864e5).toISOString());
  project.commit();
  vi.unstubAllEnvs();
}

/** A note, and that many commits to code since. */
function movedOn(text, commits, days) {
  const project = new TestProject({ [FILE]: text });
  commitAgo(project, days);
  for (let count = 0; count < commits; count++) {
    project.write('src/other.js', `// ${count}\n`);
    project.commit();
  }
  return project;
}

afterEach(() => vi.unstubAllEnvs());

describe('the handover', () => {
  test('is the note as written, less comments, after what is no longer true', async () => {
    const project = new TestProject({
      [FILE]: '# Upload\n\n## Scars\n\n<!-- aside -->Rows are sent in `src/a.js`.\n\n```html\n<!-- sample -->\n```\n',
      'src/a.js': 'export const rows = [];\n',
    });
    project.commit();
    project.git('mv', 'src/a.js', 'src/b.js');
    project.commit();
    project.write('src/half.js', '');
    const text = await given(project);
    expect(text).toMatch(/src\/half\.js[^]*Rows are sent[^]*<!-- sample -->/);
    expect(text).not.toContain('aside');
    project.edit(FILE, '<!-- aside -->', '');
    expect(await given(project)).toMatch(/Line 5 .*src\/b\.js[^]*Rows are sent/);
  });

  test.each([
    ['claude', (text) => text.length, 10_000],
    ['codex', Buffer.byteLength, 10_000],
    ['gemini', (text) => text.length, 50_000],
  ])('of a long note fills the room that %s has, and names the rest', async (client, sizeOf, limit) => {
    const months = Array.from({ length: 40 }, (_, index) => filler(`第 ${index} 批`, '已经导出并与来源逐行核对过了。'));
    const text = await given(new TestProject({ [FILE]: note('给退避时间加上限', months.join('')) }), {}, client);
    expect(sizeOf(text)).toBeLessThanOrEqual(limit);
    expect(sizeOf(text)).toBeGreaterThan(limit / 2);
    expect(text).toContain('给退避时间加上限');
    expect(text.includes('因篇幅省略')).toBe(true);
  });

  test.each([
    ['last', (it) => it],
    ['first', (it) => it.toReversed()],
  ])('of a log whose latest entry is %s has that entry', async (_, order) => {
    const entries = [1, 2, 3, 4, 5, 6].map((day) =>
      filler(`2026-05-0${day}`, `Batch ${day} was sent and compared with its source.`),
    );
    const text = await given(new TestProject({ [FILE]: `# Log\n\n${order(entries).join('')}` }));
    expect([text.includes('Batch 6'), text.includes('Batch 1')]).toEqual([true, false]);
  });

  test('of a long note with no heading is its start', async () => {
    expect(await given(new TestProject({ [FILE]: `First line.\n${'More of it.\n'.repeat(3000)}` }))).toMatch(
      /First line[^]*Cut short/,
    );
  });

  test('is the short brief where the config says so, and nothing in a fork', async () => {
    const project = new TestProject({
      [FILE]: note('Ship it', '## Scars\n\nMemory ran out.\n\n'),
      '.handoff-lint.json': '{"brief": "short"}',
    });
    expect(await given(project)).toContain('Next: Ship it');
    expect(await given(project)).not.toContain('Memory');
    expect(await given(project, { source: 'fork' })).toBe('');
  });

  test('after compaction is what the session wrote, even if another has replaced it', async () => {
    const project = new TestProject();
    for (const session_id of ['one', 'two']) {
      project.write(FILE, note(`Ship ${session_id}`));
      await send(project, 'PostToolUse', { session_id, tool_name: 'Write', tool_input: { file_path: FILE } });
    }
    expect(await given(project, { session_id: 'one', source: 'compact' })).toMatch(/Another session[^]*Ship one/);
    expect(await given(project, { session_id: 'two', source: 'compact' })).not.toContain('Another session');
  });

  test('with no note is the work that was left, and no mistyped command', async () => {
    const project = new TestProject({ 'package.json': '{"scripts": {"test": "exit 127"}}' });
    project.commit();
    for (const command of ['npm test', 'npm run tset', 'pytset']) project.run(['run', '--', ...command.split(' ')]);
    project.write('src/half.js', '');
    const text = await given(project);
    expect(text).toMatch(/src\/half\.js[^]*`npm test` failed/);
    expect(text).not.toContain('tset');
  });
});

describe('the state of a note', () => {
  const OLD = note('Mend the writer.', '## State\n\nRows are written in `src/gone.js`.\n\n');

  test.each([
    [19, 90, 'There is no file'],
    [20, 29, 'There is no file'],
    [20, 31, 'looks abandoned'],
  ])('after %i commits and %i days: %s', async (commits, days, message) => {
    const project = movedOn(OLD, commits, days);
    expect((await project.callCheck()).messages).toMatchObject([{ message: expect.stringContaining(message) }]);
    expect((await given(project)).includes('Mend')).toBe(message !== 'looks abandoned');
  });

  test('50 commits leave any note behind, for check and status alike', async () => {
    const project = movedOn(note('Ship it'), 50, 3);
    expect((await project.callCheck()).messages).toMatchObject([{ ruleId: 'git-state' }]);
    expect((await project.call(['status'])).stdout).toContain('HANDOFF.md is behind');
  });
});

describe('the note to give', () => {
  test('is the one with open work that changed last, in any folder', async () => {
    const project = new TestProject({ [FILE]: note('Old') });
    commitAgo(project, 9);
    project.write('web/SPRINT-HANDOFF-UI.md', note('New'));
    commitAgo(project, 5);
    project.write('docs/HANDOFF.md', '# Handoff\n\n## Next steps\n\nNone\n');
    project.write('docs/agent-handoff-protocol.md', '# Protocol\n\nCall `transfer()`.\n');
    project.commit();
    expect((await brief(project)).file).toBe('web/SPRINT-HANDOFF-UI.md');
    expect(await given(project)).toContain('Another live note: HANDOFF.md');
    expect((await project.callCheck()).files).toHaveLength(3);
  });

  test('is the plan that its tool names', async () => {
    const project = exampleProject('planning-with-files');
    for (const name of ['a', 'b', 'c']) project.write(`.planning/${name}/task_plan.md`, project.read('task_plan.md'));
    fs.rmSync(project.path('task_plan.md'));
    project.write('.planning/.active_plan', 'b\r\n');
    expect((await brief(project)).file).toBe('.planning/b/task_plan.md');
  });

  test("is a memory bank's active context, however late its progress file", async () => {
    const project = new TestProject({ 'memory-bank/activeContext.md': note('Flush') });
    commitAgo(project, 2);
    project.write('memory-bank/progress.md', note('Someday'));
    expect((await brief(project)).file).toBe('memory-bank/activeContext.md');
  });
});

test.each([
  ['## Next steps\n\n- Ship it', []],
  ['## Open\n\nShip it', ['next']],
  ['- [ ] Ship it', ['next']],
  ['## Next steps\n\nThe guide is ready and has been read twice.\n\n- Ship it', ['next']],
])('the short brief marks a guess: %j', async (text, guessed) => {
  const project = new TestProject({ [FILE]: `# Handoff\n\n${text}\n` });
  expect((await brief(project)).guessed).toEqual(guessed);
  expect((await project.call(['resume'])).stdout.includes('Next (a guess)')).toBe(guessed.length > 0);
});

test('a constraint stands anywhere in CONTINUE.md, is carried over, and is missed when dropped', async () => {
  const project = exampleProject('save-progress');
  const section = '## Constraints\n\n- Push nothing unasked.\n\n';
  expect((await project.call(['draft', 'continue'])).stdout).not.toContain('Constraints');
  project.edit('CONTINUE.md', '## Git state', `${section}## Git state`);
  project.commit();
  expect((await project.callCheck()).messages).toEqual([]);
  expect((await project.call(['draft', 'continue'])).stdout).toContain(section);
  project.edit('CONTINUE.md', section, '');
  expect((await project.callCheck()).messages).toMatchObject([{ message: expect.stringContaining('Push nothing') }]);
});
