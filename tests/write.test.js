import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import { buildSync } from 'esbuild';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Refusal } from '../src/base/errors.ts';
import { withLock } from '../src/project/lock.ts';
import { replaceFile } from '../src/project/write.ts';
import { packageRoot, TestProject } from './support/project.js';

const OLD = Buffer.from('old');
const folderWith = (files) => new TestProject(files, { git: false });
const listing = (project) => fs.readdirSync(project.dir).sort();

afterEach(() => vi.restoreAllMocks());

/** Bundles a script that can use `fs`, `replaceFile` and `withLock`, and returns its path. */
function program(body) {
  const outfile = folderWith().path('program.mjs');
  const contents = `import fs from 'node:fs';
    import { replaceFile } from './src/project/write.ts';
    import { withLock } from './src/project/lock.ts';
    ${body}`;
  buildSync({ stdin: { contents, resolveDir: packageRoot }, bundle: true, platform: 'node', format: 'esm', outfile });
  return outfile;
}

function expectRefusal(write, cause) {
  expect(write).toThrow(Refusal);
  expect(write).toThrow(cause);
}

function failWith(code) {
  throw Object.assign(new Error(code), { code, errno: -os.constants.errno[code] });
}

describe('replaceFile', () => {
  test('creates a file with its folders, and replaces one keeping its mode', () => {
    const project = folderWith({ 'a.md': OLD });
    fs.chmodSync(project.path('a.md'), 0o766);
    replaceFile(project.path('a.md'), '\uFEFF新\r\n', OLD);
    replaceFile(project.path('x/y/b.md'), OLD, undefined);
    expect([project.read('a.md'), project.read('x/y/b.md')]).toEqual(['\uFEFF新\r\n', 'old']);
    expect(fs.statSync(project.path('a.md')).mode & 0o777).toBe(0o766);
    expect([listing(project), fs.readdirSync(project.path('x/y'))]).toEqual([['a.md', 'x'], ['b.md']]);
  });

  test.each([
    ['link.md', OLD, 'symbolic link'],
    ['dangling.md', undefined, 'symbolic link'],
    ['folder.md', OLD, 'not a regular file'],
    ['pipe.md', OLD, 'not a regular file'],
    ['read-only.md', OLD, 'read-only'],
    ['a.md', Buffer.from('odd'), 'changed'],
    ['a.md', undefined, 'already exists'],
    ['gone.md', OLD, 'removed'],
    ['a.md/below.md', undefined, /ENOTDIR|EEXIST/],
  ])('refuses %s (%#)', (name, expected, cause) => {
    const project = folderWith({ 'a.md': OLD, 'read-only.md': OLD, 'folder.md/x': '' });
    fs.symlinkSync('a.md', project.path('link.md'));
    fs.symlinkSync('nowhere', project.path('dangling.md'));
    fs.chmodSync(project.path('read-only.md'), 0o444);
    execFileSync('mkfifo', [project.path('pipe.md')]);
    const before = listing(project);
    expectRefusal(() => replaceFile(project.path(name), 'new', expected), cause);
    expect([listing(project), project.read('a.md'), project.read('read-only.md')]).toEqual([before, 'old', 'old']);
  });

  test.each([
    ['fsyncSync', OLD],
    ['fsyncSync', undefined],
    ['linkSync', undefined],
  ])('keeps what someone else saves just before %s (%#)', (step, expected) => {
    const project = folderWith(expected && { 'a.md': expected });
    const original = fs[step];
    vi.spyOn(fs, step).mockImplementation((...args) => {
      project.write('a.md', 'theirs');
      original(...args);
    });
    expect(() => replaceFile(project.path('a.md'), 'new', expected)).toThrow(Refusal);
    expect([listing(project), project.read('a.md')]).toEqual([['a.md'], 'theirs']);
  });

  test.each([
    ['openSync', 'EACCES', 'permission denied'],
    ['writeFileSync', 'ENOSPC', 'no space left'],
    ['fsyncSync', 'EIO', 'i/o error'],
    ['renameSync', 'EBUSY', 'busy'],
  ])('names the cause when %s fails with %s', (step, code, cause) => {
    const project = folderWith({ 'a.md': OLD });
    vi.spyOn(fs, step).mockImplementation(() => failWith(code));
    expectRefusal(() => replaceFile(project.path('a.md'), 'new', OLD), cause);
    vi.restoreAllMocks();
    expect([listing(project), project.read('a.md')]).toEqual([['a.md'], 'old']);
  });

  test('works on a file system without hard links', () => {
    const project = folderWith();
    vi.spyOn(fs, 'linkSync').mockImplementation(() => failWith('EPERM'));
    replaceFile(project.path('a.md'), 'new', undefined);
    expect([listing(project), project.read('a.md')]).toEqual([['a.md'], 'new']);
  });

  test('a write that the system cuts short leaves the old file', () => {
    const project = folderWith({ 'a.md': OLD });
    const script = program(`try { replaceFile('a.md', 'x'.repeat(1e6), Buffer.from('old')); }
      catch (error) { console.log(error.message); }`);
    const output = execFileSync('sh', ['-c', 'ulimit -f 8; exec "$0" "$1"', process.execPath, script], {
      cwd: project.dir,
    });
    expect(String(output)).toBe('Cannot write a.md: file too large (EFBIG)\n');
    expect([listing(project), project.read('a.md')]).toEqual([['a.md'], 'old']);
  });

  test('killed after any step, or halfway through the bytes, it leaves a whole file', () => {
    const script = program(`const step = process.argv[2];
      const original = fs[step];
      fs[step] = (...args) => {
        if (step === 'writeFileSync') original(args[0], 'ne');
        else original(...args);
        process.kill(process.pid, 'SIGKILL');
      };
      replaceFile('HANDOFF.md', 'new', Buffer.from('old'));`);
    const outcomes = { mkdirSync: 'old', writeFileSync: 'old', fchmodSync: 'old', fsyncSync: 'old', renameSync: 'new' };
    for (const [step, content] of Object.entries(outcomes)) {
      const project = folderWith({ 'HANDOFF.md': OLD });
      expect(project.node(script, [step]).signal).toBe('SIGKILL');
      expect(project.read('HANDOFF.md')).toBe(content);
      expect(listing(project).filter((name) => /handoff|\.md/i.test(name))).toEqual(['HANDOFF.md']);
    }
  });
});

describe('withLock', () => {
  const killHolder = (project) =>
    project.node(program(`await withLock('a.md', () => process.kill(process.pid, 'SIGKILL'));`), []);

  test('30 processes lose no update, even when they all find the lock of a killed holder', async () => {
    const project = folderWith({ 'a.md': '' });
    expect(killHolder(project).signal).toBe('SIGKILL');
    expect(listing(project)).toHaveLength(2);
    const script = program(`for (let round = 0; round < 5; round++) {
      await withLock('a.md', () => {
        const old = fs.readFileSync('a.md');
        replaceFile('a.md', old + process.argv[2] + '.' + round + '\\n', old);
      });
    }`);
    const start = (_, index) => spawn(process.execPath, [script, index], { cwd: project.dir, stdio: 'inherit' });
    const exits = await Promise.all(Array.from({ length: 30 }, start).map((child) => once(child, 'exit')));
    expect(exits.map(([code]) => code)).toEqual(Array(30).fill(0));
    expect(new Set(project.read('a.md').trim().split('\n')).size).toBe(150);
    expect(listing(project)).toEqual(['a.md']);
  });

  test('a killed holder costs no waiting', async () => {
    const project = folderWith();
    killHolder(project);
    const work = vi.fn();
    const done = withLock(project.path('a.md'), work);
    expect(work).toHaveBeenCalled();
    await done;
  });

  test("another machine's lock is respected until it is stale", async () => {
    const ticket = '.a.md.lock/99999999-x@elsewhere.ticket';
    const project = folderWith({ [ticket]: '' });
    const work = vi.fn(() => 'result');
    const done = withLock(project.path('a.md'), work);
    expect(work).not.toHaveBeenCalled();
    fs.utimesSync(project.path(ticket), 1, 1);
    expect(await done).toBe('result');
    expect(listing(project)).toEqual([]);
  });

  test('a rival that withdraws just as it is seen costs no waiting', async () => {
    const project = folderWith();
    const list = fs.readdirSync;
    vi.spyOn(fs, 'readdirSync')
      .mockReturnValueOnce([])
      .mockImplementationOnce((folder) => [...list(folder), '1-x@elsewhere.ticket']);
    const work = vi.fn();
    const done = withLock(project.path('a.md'), work);
    expect(work).toHaveBeenCalled();
    await done;
  });

  test('work that fails leaves nothing behind, not even a folder made for the lock', async () => {
    const project = folderWith();
    await expect(withLock(project.path('new/deep/a.md'), () => failWith('EIO'))).rejects.toThrow('EIO');
    expect(listing(project)).toEqual([]);
  });

  test.each(['file', 'dangling'])(
    'refuses at once below a %s where a folder should be',
    async (name) => {
      const project = folderWith({ file: '' });
      fs.symlinkSync('nowhere', project.path('dangling'));
      await expect(withLock(project.path(`${name}/a.md`), () => {})).rejects.toThrow(/Cannot write .*\(E[A-Z]+\)/);
    },
    5000,
  );
});
