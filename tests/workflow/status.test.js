import fs from 'node:fs';
import { expect, test } from 'vitest';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';

async function status(project, cwd = project.dir) {
  const result = await project.call(['status', '--format', 'json'], { cwd });
  expect(result.status).toBe(0);
  return JSON.parse(result.stdout);
}

const NOT_NEEDED = { needed: false, certain: true, reasons: [] };
const steps = (...statuses) =>
  statuses.map((it, index) => `${index + 1}. Job ${index + 1}\n   - Status: ${it}\n`).join('');

test('a clean tree with untracked files needs no handoff, and the text says what still might', async () => {
  const project = exampleProject();
  project.write('scratch.txt', 'x');
  expect(await status(project)).toEqual(NOT_NEEDED);
  expect((await project.call(['status'])).stdout).toMatch(
    /can be cleared, unless a note is out of date or there is a failed approach or an open question/,
  );
});

test('changed, staged and deleted files are named', async () => {
  const project = exampleProject();
  project.write('src/upload.js', '// changed\n');
  project.write('src/新.js', '// new\n');
  project.git('add', 'src/新.js');
  fs.rmSync(project.path('docs/upload.md'));
  const reason = 'Uncommitted changes in 3 tracked files: src/新.js, docs/upload.md, src/upload.js';
  expect(await status(project)).toEqual({ needed: true, certain: true, reasons: [reason] });
  expect((await project.call(['status'])).stdout).toBe(`A handoff is needed.\n- ${reason}\n`);
});

test('new source files count, but not strays, build output or dependencies', async () => {
  const project = exampleProject();
  for (const file of ['out.json', 'notes.md', 'dist/a.js', 'web/node_modules/a/a.js', '.venv/a.py'])
    project.write(file, 'x');
  expect(await status(project)).toEqual(NOT_NEEDED);
  for (const file of ['Makefile', 'src/build/new.py']) project.write(file, 'x');
  expect((await status(project)).reasons).toEqual([
    '2 new source files that git does not track: Makefile, src/build/new.py',
  ]);
});

test('so does work inside a submodule', async () => {
  const project = exampleProject();
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', exampleProject().dir, 'lib');
  project.commit();
  project.write('lib/scratch.txt', 'x');
  expect(await status(project)).toEqual(NOT_NEEDED);
  project.write('lib/src/upload.js', '// changed\n');
  expect((await status(project)).reasons).toEqual(['Uncommitted changes in 1 tracked file: lib/src/upload.js']);
});

test('so does a merge or rebase that waits, though the tree is clean', async () => {
  const project = exampleProject();
  project.commit();
  expect(() => project.git('rebase', '--exec', 'false', 'main')).toThrow();
  expect((await status(project)).reasons).toEqual(['A rebase is under way']);
  project.git('rebase', '--abort');
  project.git('checkout', '-q', 'main');
  project.git('merge', '--no-ff', '--no-commit', 'fix/upload-retry');
  expect((await status(project)).reasons).toEqual(['A merge is under way']);
});

test('a change to the handoff alone is no reason for another', async () => {
  const project = exampleProject('save-progress');
  project.commit();
  project.edit('CONTINUE.md', '12 of 12', '13 of 13');
  expect(await status(project)).toEqual(NOT_NEEDED);
});

test('open steps count, from a subfolder and with no handoff yet', async () => {
  const project = exampleProject();
  project.write('todolist.md', steps('done', 'in-progress', 'blocked', 'pending', 'pending'));
  expect((await status(project, project.path('src'))).reasons).toEqual([
    '../todolist.md has 1 in-progress step: Job 2',
    '../todolist.md has 1 blocked step: Job 3',
    '../todolist.md has 2 pending steps: Job 4; Job 5',
  ]);
});

test.each([steps('done', '已完成'), '- [x] One\n', '# todolist\n', ''])(
  'a finished list needs none: %j',
  async (list) => {
    const project = exampleProject();
    project.write('todolist.md', list);
    expect(await status(project)).toEqual(NOT_NEEDED);
  },
);

test.each([steps('maybe'), Buffer.from([0xff, 0xfd, 0x41, 0])])(
  'a list that cannot be judged is a doubt: %j',
  async (list) => {
    const project = exampleProject();
    project.write('todolist.md', list);
    expect(await status(project)).toMatchObject({ needed: true, certain: false });
  },
);

test('so is a folder with no repository', async () => {
  const project = new TestProject({}, { git: false });
  expect(await status(project)).toEqual({
    needed: true,
    certain: false,
    reasons: [expect.stringContaining('not a git repository')],
  });
  expect((await project.call(['status'])).stdout).toMatch(/^Cannot tell/);
});

test('no secret and no control character is printed', async () => {
  const token = ['ghp', 'Zx81kQm2Lw9Vb4Nc7Rt5Yh3Jd6Fg0Ps1Ae8U'].join('_');
  const project = exampleProject();
  project.write('todolist.md', `- [ ] Use ${token} \x1b[2J\n`);
  project.write(`${token}.txt`, 'x');
  project.git('add', `${token}.txt`);
  for (const format of ['text', 'json']) {
    const { output } = await project.call(['status', '--format', format]);
    expect(output.match(/\[redacted\]/g)).toHaveLength(2);
    for (const part of [token.slice(-8), '\x1b', '\\u001b']) expect(output).not.toContain(part);
  }
});
