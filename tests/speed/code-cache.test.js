// A copy of the command without the build's cache is what another version of Node meets.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { bin, TestProject } from '../support/project.js';

function withoutBuiltCache() {
  const project = new TestProject({ 'HANDOFF.md': '## Next steps\n\n- TBD\n' }, { git: false });
  fs.cpSync(path.dirname(bin), project.path('bin'), { recursive: true, filter: (it) => !it.endsWith('.cache') });
  const folder = project.path('cache/handoff-lint/code');
  const env = { ...process.env, XDG_CACHE_HOME: project.path('cache') };
  const run = () => project.node(project.path(`bin/${path.basename(bin)}`), ['HANDOFF.md'], { env });
  const caches = () => fs.readdirSync(folder).map((name) => path.join(folder, name));
  return { project, folder, run, caches };
}

const CHECKED = { status: 1, stderr: '', stdout: expect.stringContaining('no-placeholders') };

test('the first run leaves a cache, which later runs take and which is made anew when damaged', () => {
  const { run, caches } = withoutBuiltCache();
  expect(run()).toMatchObject(CHECKED);
  const [cache] = caches();
  const { ino, size } = fs.statSync(cache);
  expect(run()).toMatchObject(CHECKED);
  expect(fs.statSync(cache).ino).toBe(ino);

  fs.truncateSync(cache, size >> 1);
  expect(run()).toMatchObject(CHECKED);
  expect(caches()).toEqual([cache]);
  expect(fs.statSync(cache).size).toBeGreaterThan(size >> 1);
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
