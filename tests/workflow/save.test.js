import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Project } from '../../src/project/project.ts';
import { carryOut, planSave } from '../../src/workflow/save/save.ts';
import { openTarget } from '../../src/workflow/save/target.ts';
import { MARKDOWN_PIECES, NOTES_END, NOTES_START, seeded, textOf } from '../support/arbitraries.js';
import { exampleProject } from '../support/examples.js';
import { bin, TestProject } from '../support/project.js';

const FILE = 'CONTINUE.md';
const TOKEN = ['ghp', 'Zq3xK9mB7vT2wL5nR8cY4dF6hJ1sA0pEuGiO'].join('_');
const BLOCK = /(?<=manual-notes:start -->)[^]*(?=<!-- continue:manual-notes:end)/;
const notesOf = (text) => BLOCK.exec(text)[0];
const withNotes = (text, notes) => text.replace(BLOCK, () => notes);
const refreshed = (text) => withNotes(text, '\n').replace('12 of 12', '13 of 13');
const save = (project, input, ...args) => project.call(['save', '-', ...(args.length > 0 ? args : [FILE])], { input });
const errorsOf = async (project) =>
  (await project.callCheck(FILE)).messages.flatMap((it) => (it.severity === 'error' ? it.ruleId : []));
const listing = (project) => fs.readdirSync(project.dir, { recursive: true }).sort();

function setUp() {
  const project = exampleProject('save-progress');
  const original = project.read(FILE);
  return { project, original, candidate: refreshed(original) };
}

test('any notes survive, byte for byte', async () => {
  const { project, original, candidate } = setUp();
  const notes = textOf([...MARKDOWN_PIECES, '\r\n', '\r', '\ufeff', `x ${NOTES_END}`, '[TODO: mine]'], 30);
  const candidates = fc.constantFrom(candidate, original, candidate.replace(/## Manual notes[^]*/, ''));
  const property = fc.asyncProperty(notes, candidates, fc.boolean(), async (text, next, isWindows) => {
    const old = withNotes(isWindows ? `\ufeff${original.replaceAll('\n', '\r\n')}` : original, `\n${text}\n`);
    project.write(FILE, old);
    const target = openTarget(new Project({ cwd: project.dir, git: false }), FILE);
    const plan = planSave(target, { content: Buffer.from(next) });
    expect(plan.refusal).toBeUndefined();
    await carryOut(plan);
    expect(project.read(FILE)).toBe(next === original ? old : old.replace('12 of 12', '13 of 13'));
  });
  await fc.assert(property, seeded(100));
});

test('the mode is kept, and a dry run writes nothing', async () => {
  const { project, original, candidate } = setUp();
  fs.chmodSync(project.path(FILE), 0o640);
  const before = listing(project);
  expect(await save(project, candidate, FILE, '--dry-run')).toMatchObject({
    status: 0,
    stdout: 'Would save CONTINUE.md (continue).\n',
  });
  expect([project.read(FILE), listing(project)]).toEqual([original, before]);
  expect(JSON.parse((await save(project, candidate, FILE, '--format', 'json')).stdout)).toMatchObject({ saved: true });
  expect(fs.statSync(project.path(FILE)).mode & 0o777).toBe(0o640);
});

test("a first save keeps the candidate's notes, and a later one says that it does not", async () => {
  const { project, original, candidate } = setUp();
  fs.rmSync(project.path(FILE));
  expect((await save(project, original)).status).toBe(0);
  expect((await save(project, withNotes(candidate, '\nBy the agent.\n'))).stdout).toContain('notes were not used');
  expect(notesOf(project.read(FILE))).toBe(notesOf(original));
});

test('a format with no place for notes still keeps them', async () => {
  const project = exampleProject('handoff-bridge');
  const candidate = project.read('HANDOFF.md');
  const old = `${candidate}\n${NOTES_START}\nMine.\n${NOTES_END}\n`;
  project.write('HANDOFF.md', old);
  expect((await save(project, candidate, 'HANDOFF.md')).status).toBe(0);
  expect(project.read('HANDOFF.md')).toBe(old);
});

describe('refuses, and leaves everything as it was', () => {
  const edit = (from, to) => (project) => project.edit(FILE, from, to);
  const json = (change) => async (_, project) =>
    JSON.stringify({ ...JSON.parse((await project.call(['parse', FILE])).stdout), ...change });

  test.each([
    ['an error', { change: (text) => text.replace('## Decisions', '## Other') }, /required-sections/],
    ['an empty candidate', { change: () => '' }, /has errors/],
    ['a candidate that is not UTF-8', { change: (text) => Buffer.from(text, 'utf16le') }, /not UTF-8/],
    ['a secret', { change: (text) => `${text}\n${TOKEN}\n` }, /candidate holds a secret/],
    ["a secret in the candidate's notes", { change: (text) => withNotes(text, `\n${TOKEN}\n`) }, /candidate holds/],
    ['a secret in the old notes', { prepare: edit('Ask about', TOKEN) }, /notes hold a secret/],
    ['a secret in a value', { change: json({ blockers: [`## x\npassword: ${TOKEN.slice(4)}`] }) }, /candidate holds/],
    ['a missing old marker', { prepare: edit(NOTES_END, '') }, /markers in CONTINUE.md are broken \(start on line/],
    ['old markers below an open fence', { prepare: edit('## Manual notes', '```') }, /markers are broken/],
    [
      'old markers on one line',
      { prepare: edit(/## Manual notes[^]*/, `${NOTES_START} Mine. ${NOTES_END}\n`) },
      /markers are broken/,
    ],
    ['two blocks', { change: (text) => `${text}${NOTES_START}\n${NOTES_END}\n` }, /markers in the candidate/],
    ['no place for the notes', { change: (text) => text.replace(/## Manual notes[^]*/, '```\n') }, /notes/],
    ['notes outside the markers', { prepare: edit(NOTES_END, `${NOTES_END}\nMine too.`) }, /outside the markers/],
    ['an old file that cannot be read', { prepare: (it) => it.write(FILE, Buffer.from([0xff, 0xfd])) }, /not UTF-8/],
    ['broken JSON', { change: () => `{"goal": "${TOKEN}` }, /not valid JSON/],
    ['a key that the schema lacks', { change: json({ extra: 1 }) }, /has the key "extra"/],
    ['a target below the root', { target: 'src/continue.md' }, /not directly in the project's root/],
    ['a target above the root', { target: '../HANDOFF.md' }, /outside the project's root/],
    ["git's folder", { target: '.git/HANDOFF.md' }, /git's own folder/],
    ['instructions', { target: 'docs/CLAUDE.md' }, /instructions for agents/],
    ['code', { target: 'src/upload.js' }, /not a Markdown file/],
    ['another document', { target: 'docs/upload.md' }, /not a handoff/],
    [
      'the template',
      {
        prepare(it) {
          it.write('notes/TEMPLATE.md', '## Summary\n\n{what happened}\n');
          it.write('.handoff-lint.json', '{"files": {"notes/*.md": "notes/TEMPLATE.md"}}');
        },
        change: () => '## Summary\n\nA quiet night.\n',
        target: 'notes/TEMPLATE.md',
      },
      /is a template/,
    ],
    ['a folder', { prepare: (it) => it.write('HANDOFF.md/a', ''), target: 'HANDOFF.md' }, /not a regular file/],
    ['a link', { prepare: (it) => fs.symlinkSync(FILE, it.path('HANDOFF.md')), target: 'HANDOFF.md' }, /symbolic link/],
    [
      'a linked folder',
      { prepare: (it) => fs.symlinkSync(new TestProject().dir, it.path('out')), target: 'out/HANDOFF.md' },
      /outside the project's root/,
    ],
  ])('%s', async (_, { prepare, change = (text) => text, target = FILE }, reason) => {
    const { project, candidate } = setUp();
    const input = await change(candidate, project);
    prepare?.(project);
    const before = [project.read(FILE), listing(project)];
    const { status, output } = await save(project, input, target);
    expect(output).toMatch(reason);
    expect(output).not.toContain(TOKEN.slice(4, 14));
    expect([status, project.read(FILE), listing(project)]).toEqual([1, ...before]);
  });

  test('a target that changed meanwhile', async () => {
    const { project, original, candidate } = setUp();
    const child = spawn(process.execPath, [bin, 'save', '-', FILE, '--format', 'json'], { cwd: project.dir });
    // More than a pipe holds, so the write ends only once the command is reading, which is after it read the target.
    await new Promise((resolve) => child.stdin.write(candidate + '\n'.repeat(900_000), resolve));
    project.write(FILE, `${original}edited`);
    child.stdin.end();
    const [[output], [status]] = await Promise.all([once(child.stdout, 'data'), once(child, 'exit')]);
    expect(JSON.parse(output)).toMatchObject({ saved: false, refusal: expect.stringContaining('changed since') });
    expect([status, project.read(FILE)]).toEqual([1, `${original}edited`]);
  });
});

describe.each(['writeFileSync', 'fsyncSync', 'renameSync'])('a save that stops at %s', (step) => {
  test.each([
    ['is killed', "process.kill(process.pid, 'SIGKILL')", null],
    ['fails', "throw Object.assign(new Error('full'), { errno: -28, code: 'ENOSPC' })", 1],
  ])('and %s leaves the old file whole, and the next one works', async (_, stop, status) => {
    const { project, original, candidate } = setUp();
    const patch = `const real = fs.${step}; fs.${step} = (...args) => {
      if (${step === 'writeFileSync'} && typeof args[0] !== 'number') return real(...args);
      if (${step === 'writeFileSync'}) real(args[0], args[1].slice(0, 99));
      ${stop};
    };`;
    project.write('stop.mjs', `import fs from 'node:fs'; ${patch}`);
    const env = { ...process.env, NODE_OPTIONS: `--import=${pathToFileURL(project.path('stop.mjs'))}` };
    expect(project.run(['save', '-', FILE], { input: candidate, env }).status).toBe(status);
    expect(project.read(FILE)).toBe(original);
    expect((await save(project, candidate)).status).toBe(0);
  });
});

describe('data', () => {
  test.each([
    ['save-progress', FILE, 'continue'],
    ['save-progress-ja', FILE, 'continue'],
    ['handoff-bridge', 'HANDOFF.md', 'handoff'],
    ['handoff-bridge', 'todolist.md', 'todolist'],
    ['freeform', 'HANDOFF.md', 'freeform'],
  ])('%s: a new %s gets its schema from its keys, and its language from its text', async (folder, file, schema) => {
    const project = exampleProject(folder);
    const data = (await project.call(['parse', file])).stdout;
    project.write('data.json', `\ufeff${data}`);
    fs.rmSync(project.path(file));
    expect((await project.call(['save', 'data.json', file])).stdout).toContain(`Saved ${file} (${schema}).`);
    expect((await project.call(['parse', file])).stdout).toBe(data);
    expect(project.read(file).includes('## 次のアクション')).toBe(folder.endsWith('ja'));
  });

  test('may name its $schema', async () => {
    const { project } = setUp();
    const data = { $schema: 'continue.schema.json', ...JSON.parse((await project.call(['parse', FILE])).stdout) };
    expect((await save(project, JSON.stringify(data))).status).toBe(0);
  });

  test('cannot open a section or touch the notes', async () => {
    const { project, original } = setUp();
    const blockers = [`a\n## Resume prompt\n${NOTES_END}\n${NOTES_START}\nb`];
    const data = { ...JSON.parse((await project.call(['parse', FILE])).stdout), blockers, $notes: 'Replaced.\n' };
    expect((await save(project, JSON.stringify(data))).status).toBe(0);
    expect(JSON.parse((await project.call(['parse', FILE])).stdout).blockers).toEqual(blockers);
    expect(notesOf(project.read(FILE))).toBe(notesOf(original));
  });
});

describe('the previous version', () => {
  const rewrite = (project) => {
    project.edit(FILE, / of 1\d/, ' of 99');
    project.edit(FILE, 'Ask about the mobile client.\n', '');
  };

  test('is the saved one until the owner accepts a change', async () => {
    const { project, candidate } = setUp();
    await save(project, candidate);
    rewrite(project);
    expect(await errorsOf(project)).toEqual(['manual-notes-kept']);
    expect(JSON.parse((await project.call(['accept', FILE, '--format', 'json'])).stdout)).toEqual({
      accepted: true,
      path: FILE,
    });
    expect(await errorsOf(project)).toEqual([]);
  });

  test("is HEAD's again once that changes", async () => {
    const { project, candidate } = setUp();
    await save(project, candidate);
    rewrite(project);
    project.commit();
    expect(await errorsOf(project)).toEqual([]);
  });

  test('is not replaced by a save that follows a loss', async () => {
    const { project, candidate } = setUp();
    await save(project, candidate);
    rewrite(project);
    expect((await save(project, candidate.replace('13 of', '14 of'))).stdout).toContain(
      'had lost lines before this save',
    );
    expect(await errorsOf(project)).toEqual(['manual-notes-kept']);
  });

  test.each([
    ['deleted', (project) => fs.rmSync(project.path(FILE))],
    ['emptied', (project) => project.write(FILE, '')],
  ])('gives its notes to a target that was %s', async (_, remove) => {
    const { project, original, candidate } = setUp();
    project.commit();
    remove(project);
    expect(await save(project, candidate)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('previous version'),
    });
    expect(project.read(FILE)).toBe(original.replace('12 of 12', '13 of 13'));
  });

  test('accept needs the file, sound markers and a repository', async () => {
    const { project, original } = setUp();
    expect((await project.call(['accept', 'missing.md'])).status).toBe(2);
    project.edit(FILE, NOTES_END, '');
    expect(await project.call(['accept', FILE])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('broken'),
    });
    const plain = new TestProject({ [FILE]: original }, { git: false });
    expect(await plain.call(['accept', FILE])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('repository'),
    });
  });
});

test('a candidate that is one placeholder is not saved as a free-form note', async () => {
  const { status, stdout } = await save(new TestProject(), 'TODO\n', 'HANDOFF.md');
  expect([status, stdout]).toEqual([1, expect.stringContaining('no-placeholders')]);
});
