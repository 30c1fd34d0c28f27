import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exampleProject } from '../support/examples.js';
import { daysAgo, FILE, knowHow, memoryProject, task } from '../support/memory.js';
import { TestProject } from '../support/project.js';

const text = async (project, ...args) => (await project.call(['resume', ...args])).stdout.trimEnd().split('\n');
const json = async (project, ...args) =>
  JSON.parse((await project.call(['resume', '--format', 'json', ...args])).stdout);

/** An example project whose note was written just now. */
function fresh(folder, file = 'CONTINUE.md') {
  const project = exampleProject(folder);
  project.edit(file, /2026-11-03(?:T\S+|$)|2026年11月3日 17:40/m, new Date().toISOString());
  return project;
}

describe('the brief', () => {
  test('is six lines when nothing has drifted', async () => {
    expect(await text(fresh('save-progress'))).toEqual([
      'Task: Make an interrupted upload go on from its last chunk. (CONTINUE.md)',
      "Manual notes: Support wants a week's notice before this ships; Ask about the mobile client",
      'In progress: The backoff has not met a slow server. (unverified)',
      'Next: Cap the backoff at 30 seconds in `src/upload.js`; Explain resuming in `docs/upload.md`',
      'Blocked: We do not know how long the server keeps a partial upload.',
      'Ruled out: Restarting the transfer from the first byte; Holding the socket open with empty writes',
    ]);
  });

  test.each([
    ['save-progress-zh', 'CONTINUE.md', '任务：让中断的上传从最后一个分块继续。（CONTINUE.md）'],
    ['save-progress-ja', 'CONTINUE.md', 'タスク：中断したアップロードを最後のチャンクから再開する（CONTINUE.md）'],
    ['handoff-bridge', 'HANDOFF.md', '任务：#212 上传中断后无法续传（HANDOFF.md）'],
  ])('of %s is in its language', async (folder, file, first) => {
    const lines = await text(fresh(folder, file));
    expect(lines[0]).toBe(first);
    expect([4, 5]).toContain(lines.filter((line) => !/^(手写备注|手書きメモ)/.test(line)).length);
  });

  test('follows the prose where the keys are in another language', async () => {
    const note = (next) =>
      `## last_session_id\n\n- branch: main\n\n## next_steps\n\n- 进行中：${next}\n- 下一步：${next}\n`;
    const languageOf = async (next) => (await json(new TestProject({ 'HANDOFF.md': note(next) }))).language;
    expect(await languageOf('Cap the backoff')).toBe('en');
    expect(await languageOf('给退避加上限')).toBe('zh');
    expect(await languageOf('待ち時間に上限をつける')).toBe('ja');
  });

  test('takes a blocked step from the list beside the handoff', async () => {
    const project = fresh('handoff-bridge', 'HANDOFF.md');
    project.edit('todolist.md', '状态: pending', '状态: blocked\n   - 原因: 没有测试机');
    expect((await json(project)).blocked).toEqual(['模拟三次断线']);
  });

  test('of a free text leaves out what is ticked off, and tells None from silence', async () => {
    const project = new TestProject({
      'HANDOFF.md': '# Uploads\n\n## Next steps\n\n- [x] Old\n- [ ] **New:**\n  - this\n  - that\n',
    });
    expect(await text(project)).toEqual([
      'Task: not stated (HANDOFF.md)',
      'In progress: not stated',
      'Next: New: this · that',
    ]);
    project.write('HANDOFF.md', '# Uploads\n\n## Next steps\n\nNone\n');
    expect((await text(project)).at(-1)).toBe('Next: none');
    project.write('HANDOFF.md', '# Uploads\n\nWe talked.\n');
    expect((await text(project))[0]).toMatch(/^Warning: No progress or next step/);
  });

  test("works by the roles of the user's own schema, on standard input", async () => {
    const section = (name, role) => ({
      'x-from': 'section',
      'x-names': { en: [name] },
      'x-role': role,
      type: 'string',
    });
    const schema = {
      type: 'object',
      properties: { aim: section('Aim', 'task'), up: section('Coming up', 'next-action') },
    };
    const project = new TestProject({ 'shift.json': JSON.stringify(schema) });
    const input = '## Aim\n\nKeep it up.\n\n## Coming up\n\nRotate the logs.\n';
    const { stdout } = await project.call(['resume', '-', '--schema', 'shift.json'], { input });
    expect(stdout).toBe('Task: Keep it up. (<stdin>)\nIn progress: not stated\nNext: Rotate the logs.\n');
  });

  test('stays short for thousands of items', async () => {
    const items = Array.from({ length: 5000 }, (_, index) => `- Step number ${index}\n`).join('');
    const lines = await text(new TestProject({ 'HANDOFF.md': `# Big\n\n## Next steps\n\n${items}` }));
    expect(lines.at(-1)).toMatch(/^Next: Step number 0; .{100,200} \(\+49\d\d more\)$/);
  }, 30_000);

  test('holds no secret, control character or comment', async () => {
    const token = ['ghp', 'Zx81kQm2Lw9Vb4Nc7Rt5Yh3Jd6Fg0Ps1Ae8U'].join('_');
    const other = ['gh', 'p_Qw72', 'nBv5Xc8Lk3Mz6Hg9Td1Rs4Yp0Ja7Ue2F'];
    const project = fresh('save-progress');
    project.edit('CONTINUE.md', 'Cap the backoff', `Use ${token} ${other.join('<!-- aside -->')} \x1b[2J\u202e\u2028`);
    for (const format of ['text', 'json']) {
      const { output } = await project.call(['resume', '--format', format]);
      expect(output).toContain('Use [redacted] [redacted]');
      expect(output).toContain('no-secrets');
      for (const part of [token.slice(-8), other[2], '\x1b', '\\u001b', '\u202e', '\u2028', 'aside']) {
        expect(output).not.toContain(part);
      }
    }
  });
});

describe('drift', () => {
  test('names the age, the branch, the commits and the missing files', async () => {
    const project = exampleProject('save-progress');
    project.edit('CONTINUE.md', /2026-11-03T\S+/, new Date(Date.now() - 10.5 * 86_400_000).toISOString());
    project.commit();
    project.git('checkout', '-qb', 'other');
    fs.rmSync(project.path('test/upload.test.js'));
    project.write('test/other.js', '');
    project.commit();
    expect((await text(project)).slice(6)).toEqual([
      'Drift: written 10 days ago',
      'Drift: written on fix/upload-retry, but other is checked out',
      'Drift: 1 commit since, touching test/other.js, test/upload.test.js',
      'Drift: cited but missing: test/upload.test.js',
    ]);
    expect((await json(project)).drift).toMatchObject([
      { kind: 'age', days: 10 },
      { kind: 'branch', recorded: 'fix/upload-retry', current: 'other' },
      { kind: 'commits', count: 1 },
      { kind: 'missing-files', files: ['test/upload.test.js'] },
    ]);
    expect((await json(project, '--no-git')).drift.map(({ kind }) => kind)).toEqual(['age']);
  });

  test('names a commit that git does not know', async () => {
    const project = fresh('save-progress-zh');
    project.edit('CONTINUE.md', project.sha, '0ddba11');
    expect((await text(project)).at(-1)).toBe('变化：本仓库里没有提交 0ddba11');
  });

  test('counts commits by the clock for an uncommitted note that names none', async () => {
    const project = exampleProject('handoff-bridge');
    project.edit('HANDOFF.md', /2026-11-03T\S+/, new Date(Date.now() - 3_600_000).toISOString());
    project.write('src/upload.js', '// changed');
    project.git('commit', '-qam', 'work');
    expect((await json(project)).drift).toMatchObject([{ kind: 'commits', count: 1 }]);
    project.commit();
    expect((await json(project)).drift).toEqual([]);
  });

  test("falls back on the file's own time for the age", async () => {
    const project = new TestProject({ 'HANDOFF.md': '## Next steps\n\n- Go on.\n' }, { git: false });
    const then = new Date(Date.now() - 30.5 * 86_400_000);
    fs.utimesSync(project.path('HANDOFF.md'), then, then);
    expect((await json(project)).drift).toMatchObject([{ kind: 'age', days: 30 }]);
  });
});

describe("a skill's memory", () => {
  const entry = (name, status) => `- ${name}\n  - Status: ${status}\n  - Document: docs/tasks/${name}.md`;
  const project = () =>
    memoryProject({
      [FILE]: knowHow({
        lessons: '- 2026-01-05 [tone] Be brief\n- 2026-02-01 [form] Use lists',
        index: [
          entry('later', 'pending'),
          entry('old', 'in-progress'),
          entry('new', 'in-progress'),
          entry('over', 'done'),
        ].join('\n'),
      }),
      '.claude/rules/memory-guard.md': `Read \`${FILE}\` first.\n`,
      'docs/tasks/later.md': task({ status: 'pending', progress: 'Nothing of it.' }),
      'docs/tasks/old.md': task({ updated: daysAgo(2), progress: 'A third of it.' }),
      'docs/tasks/new.md': task(),
    });

  test('gives the freshest task in progress, then the rules, lessons and open tasks', async () => {
    const expected = [
      'Task: Ship it. (docs/tasks/new.md)',
      'In progress: Half of it.',
      'Next: not stated',
      'Core rules:',
      '- Name the line.',
      'Lessons:',
      '- [form] Use lists',
      '- [tone] Be brief',
      'Open tasks:',
      '- new (in progress, docs/tasks/new.md)',
      '- old (in progress, docs/tasks/old.md)',
      '- later (not started, docs/tasks/later.md)',
    ];
    const skill = project();
    for (const args of [[], [FILE], ['.claude/rules/memory-guard.md']])
      expect(await text(skill, ...args)).toEqual(expected);
  });

  test('comes with a named task, and with a handoff beside it', async () => {
    const skill = project();
    const memory = { coreRules: ['Name the line.'] };
    expect(await json(skill, 'docs/tasks/old.md')).toMatchObject({ inProgress: ['A third of it.'], memory });
    skill.write('HANDOFF.md', '## Next steps\n\n- Go on.\n');
    expect(await json(skill)).toMatchObject({ file: 'HANDOFF.md', next: ['Go on.'], memory });
  });

  test('says when no task is open, or its document is gone', async () => {
    const skill = memoryProject({ [FILE]: knowHow() });
    expect(await text(skill)).toEqual([
      `Task: no open task (${FILE})`,
      'Core rules:',
      '- Name the line.',
      'Lessons: none',
      'Open tasks: none',
    ]);
    skill.write(FILE, knowHow({ index: entry('lost', 'blocked') }));
    expect((await text(skill)).slice(0, 2)).toEqual([
      `Task: lost (${FILE})`,
      'Drift: cited but missing: docs/tasks/lost.md',
    ]);
  });

  test('fits what a hook may print, and says what is left out', async () => {
    const many = (line) => Array.from({ length: 2000 }, (_, index) => line(index)).join('\n');
    const skill = memoryProject({
      [FILE]: knowHow({
        rules: many((it) => `- Rule ${it}`),
        lessons: many((it) => `- 2026-01-05 [k${it}] Lesson ${it}`),
      }),
    });
    const lines = await text(skill);
    expect(lines.join('\n> ').length).toBeLessThan(8000);
    expect(lines.filter((line) => line.endsWith(`more in ${FILE}`))).toHaveLength(2);
    expect((await json(skill)).memory.coreRules).toHaveLength(2000);
  }, 30_000);
});

describe('choosing the file', () => {
  const note = (next) => `## Next steps\n\n- ${next}\n`;

  test('takes the newest, from a subfolder too, and names the others', async () => {
    const project = new TestProject({
      'handoffs/2026-01-05.md': note('Old'),
      'handoffs/2026-02-01.md': note('New'),
      'src/a.js': '',
    });
    const { stdout, stderr } = await project.call(['resume'], { cwd: project.path('src') });
    expect(stdout).toContain('Next: New');
    expect(stderr).toContain('over ../handoffs/2026-01-05.md');
  });

  test('does not take a sample', async () => {
    const project = new TestProject({ 'examples/HANDOFF.md': note('Sample') });
    expect(await project.call(['resume'])).toMatchObject({ status: 0, stdout: 'No handoff file was found.\n' });
    expect(await json(project)).toEqual({ file: null });
  });

  test('fails on a file that is missing or cannot be read', async () => {
    const project = new TestProject({ 'HANDOFF.md': Buffer.from([0xff, 0xfd, 0x41, 0]) });
    expect((await project.call(['resume', 'nothing.md'])).status).toBe(2);
    expect(await project.call(['resume'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('cannot be read'),
    });
  });
});

test.each([
  ['spaces at the ends of lines', /(?<=.)$/gm, '  '],
  ['tabs', /^ +/gm, '\t'],
  ['stars', /- /g, '* '],
])('a todolist.md with %s is known by itself', async (_, from, to) => {
  const clean = exampleProject('handoff-bridge').read('todolist.md');
  const resume = (it) => text(new TestProject({ 'todolist.md': it }), 'todolist.md');
  const lines = await resume(clean.replace(from, to));
  expect(lines).toEqual(await resume(clean));
  expect(lines).toContain('进行中：给退避时间加上限');
});
