// A copy of the command without the build's cache is what another version of Node meets.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { bin, TestProject } from './support/project.js';

function withoutBuiltCache() {
  const project = new TestProject({ 'HANDOFF.md': '## Next steps\n\n- TBD\n' }, { git: false });
  fs.cpSync(path.dirname(bin), project.path('bin'), { recursive: true, filter: (it) => !it.endsWith('.cache') });
  const folder = project.path('cache/handoff-lint/code');
  const env = { ...process.env, XDG_CACHE_HOME: project.path('cache') };
  const run = (args = ['HANDOFF.md'], input) =>
    project.node(project.path(`bin/${path.basename(bin)}`), args, { env, input });
  const caches = () => fs.readdirSync(folder).map((name) => path.join(folder, name));
  return { project, folder, run, caches };
}

const CHECKED = { status: 1, stderr: '', stdout: expect.stringContaining('no-placeholders') };

test('the first run leaves caches, which later runs take and which are made anew when damaged', () => {
  const { run, caches } = withoutBuiltCache();
  const stats = () => caches().map((file) => ({ file, ...fs.statSync(file) }));
  expect(run()).toMatchObject(CHECKED);
  const first = stats();
  expect(first).not.toEqual([]);
  expect(run()).toMatchObject(CHECKED);
  expect(stats().map(({ ino }) => ino)).toEqual(first.map(({ ino }) => ino));

  for (const { file } of first) fs.writeFileSync(file, fs.readFileSync(file).fill(0, 4096, 8192));
  expect(run()).toMatchObject(CHECKED);

  for (const { file, size } of first) fs.truncateSync(file, size >> 1);
  expect(run()).toMatchObject(CHECKED);
  expect(caches()).toEqual(first.map(({ file }) => file));
  for (const { file, size } of first) expect(fs.statSync(file).size).toBeGreaterThan(size >> 1);
});

test('a hook event that is not ours needs no bundle', () => {
  const { project, run, caches } = withoutBuiltCache();
  fs.rmSync(project.path('bin/bundle.js'));
  const event = { hook_event_name: 'PostToolUse', cwd: project.dir, tool_name: 'Write' };
  const input = JSON.stringify({ ...event, tool_input: { file_path: 'src/upload.js' } });
  expect(run(['hook', 'claude'], input)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(caches()).toHaveLength(1);
});

test('a cache folder that cannot be made changes no result', () => {
  const { project, run } = withoutBuiltCache();
  project.write('cache', 'a file');
  expect(run()).toMatchObject(CHECKED);
});

test.skipIf(process.platform === 'win32')('a folder that others can write to is not used', () => {
  const { folder, run, caches } = withoutBuiltCache();
  fs.mkdirSync(folder, { recursive: true });
  fs.chmodSync(folder, 0o777);
  expect(run()).toMatchObject(CHECKED);
  expect(caches()).toEqual([]);
});
