import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { daysAgo, FILE, knowHow, memoryProject, task } from '../support/memory.js';
import { bin } from '../support/project.js';

const ARCHIVE = 'demo-know-how-archive.md';
const SLOW = { timeout: 120_000 };
const FILES = {
  [FILE]: knowHow({
    lessons: `- ${daysAgo(200)} [tone] An old lesson on [a](docs/tasks/a.md)\n- ${daysAgo(1)} [links] A new lesson`,
    index: '| Task | Status | Document |\n|-|-|-|\n| A | done | docs/tasks/a.md |\n| B | done | docs/tasks/b.md |',
  }),
  'docs/tasks/a.md': task({ status: 'done', progress: 'The first task, before [b](b.md).' }),
  'docs/tasks/b.md': task({ status: 'done', progress: 'The second task, after [a](a.md).' }),
};

function documents(project) {
  const names = fs.readdirSync(project.dir, { recursive: true }).filter((it) => it.endsWith('.md'));
  return Object.fromEntries(names.map((it) => [it, project.read(it)]));
}

/** An environment in which the command stops at its nth step of writing, in the middle if that step writes text. */
function stoppingAt(nth, stop) {
  const script = `import fs from 'node:fs';
    let count = 0;
    for (const name of ['writeFileSync', 'renameSync', 'linkSync', 'unlinkSync']) {
      const real = fs[name];
      fs[name] = (target, ...rest) => {
        const counts = name === 'writeFileSync' ? typeof target === 'number' : String(rest[0] ?? target).endsWith('.md');
        if (!counts || ++count !== ${nth}) return real(target, ...rest);
        if (name === 'writeFileSync') real(target, rest[0].slice(0, 20));
        ${stop};
      };
    }`;
  const file = memoryProject({ 'stop.mjs': script }).path('stop.mjs');
  return { ...process.env, NODE_OPTIONS: `--import=${pathToFileURL(file)}` };
}

describe.each([
  ['add', ['--category', 'tone', 'Be brief'], 2],
  ['promote', ['--category', 'tone', 'Be kind.'], 4],
  ['tidy', ['--write'], 10],
])('%s', (action, rest, steps) => {
  const args = ['memory', action, FILE, ...rest];

  test.each([
    ['killed', "process.kill(process.pid, 'SIGKILL')", null],
    ['failing', "throw Object.assign(new Error('full'), { errno: -28, code: 'ENOSPC' })", 1],
  ])('%s at any step loses nothing, and a second run finishes the work', SLOW, (_, stop, status) => {
    const whole = memoryProject(FILES);
    expect(whole.run(args, { env: stoppingAt(steps + 1, stop) }).status).toBe(0);
    const finished = documents(whole);

    for (let step = 1; step <= steps; step++) {
      const project = memoryProject(FILES);
      const result = project.run(args, { env: stoppingAt(step, stop) });
      const left = documents(project);
      // Where a hard link fails, the file is created another way.
      if (status !== null && result.status === 0) expect(left).toEqual(finished);
      else {
        expect(result.status).toBe(status);
        for (const [file, text] of Object.entries(left)) expect([FILES[file], finished[file]]).toContain(text);
        expect(Object.values(left).join()).toMatch(
          /^(?=[^]*An old lesson)(?=[^]*The first task)(?=[^]*The second task)/,
        );
        for (const [cited] of left[FILE].matchAll(/docs\/[\w/]+\.md/g)) expect(left).toHaveProperty([cited]);
        expect(project.run(args).status).toBe(0);
        expect(documents(project)).toEqual(finished);
      }
    }
  });
});

test('commands that run at once lose no lesson', SLOW, async () => {
  const project = memoryProject(FILES);
  const run = (...args) => promisify(execFile)(process.execPath, [bin, 'memory', ...args], { cwd: project.dir });
  const texts = Array.from({ length: 12 }, (_, index) => `Lesson number ${index}`);
  await Promise.all([
    ...[...texts, texts[0]].map((text) => run('add', FILE, '--category', 'race', text)),
    run('tidy', FILE, '--write'),
    run('promote', FILE, '--category', 'links', 'Link it.'),
  ]);
  const { lessons, coreRules } = JSON.parse(project.run(['parse', FILE]).stdout);
  expect(lessons.map((it) => it.lesson).sort()).toEqual(texts.sort());
  expect(coreRules).toContain('Link it.');
  expect(project.read(ARCHIVE).match(/An old lesson|A new lesson/g)).toHaveLength(2);
  expect(fs.readdirSync(project.dir).sort()).toEqual([ARCHIVE, FILE, 'docs']);
});
