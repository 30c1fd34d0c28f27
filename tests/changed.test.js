import fs from 'node:fs';
import { expect, test } from 'vitest';
import { TestProject } from './support/project.js';

const NOTE = '# Handoff\n\n## Next steps\n\n- Cap the backoff at 30 seconds.\n';
const notesIn = (...folders) => Object.fromEntries(folders.map((folder) => [`${folder}/HANDOFF.md`, NOTE]));
const edit = (project, folder) => project.edit(`${folder}/HANDOFF.md`, '30', '60');
const checked = async (project, ...args) =>
  (await project.callCheck('--changed', ...args)).files.map(({ path }) => path.split('/')[0]);

test('edited, staged, untracked and ignored notes are checked, and no others', async () => {
  const project = new TestProject({ ...notesIn('same', 'edited', 'staged', 'deleted'), '.gitignore': 'ignored/\n' });
  project.commit();
  expect(await project.call(['--changed'])).toMatchObject({ status: 0, stdout: 'No handoff file has changed.\n' });

  for (const folder of ['edited', 'staged']) edit(project, folder);
  project.git('add', 'staged');
  fs.rmSync(project.path('deleted'), { recursive: true });
  for (const file of Object.keys(notesIn('new', 'ignored', 'node_modules/other'))) project.write(file, NOTE);
  project.write('README.md', 'TBD\n');
  expect(await checked(project)).toEqual(['edited', 'ignored', 'new', 'staged']);
  expect(await checked(project, 'edited', 'same/HANDOFF.md', 'new/HANDOFF.md')).toEqual(['edited', 'new']);
});

test('--base adds what was committed since, unless it is as it was again', async () => {
  const project = new TestProject(notesIn('same', 'committed', 'undone', 'edited'));
  const base = project.commit();
  for (const folder of ['committed', 'undone']) edit(project, folder);
  project.commit();
  project.write('undone/HANDOFF.md', NOTE);
  edit(project, 'edited');
  expect(await checked(project, '--base', base)).toEqual(['committed', 'edited']);
});

test('a note whose line ends git converts has not changed', async () => {
  const project = new TestProject({ '.gitattributes': '*.md text eol=crlf\n' });
  project.write('a/HANDOFF.md', NOTE.replaceAll('\n', '\r\n'));
  project.commit();
  expect(await checked(project, 'a/HANDOFF.md')).toEqual([]);
  edit(project, 'a');
  expect(await checked(project, 'a/HANDOFF.md')).toEqual(['a']);
});

test('before the first commit every note has changed', async () => {
  expect(await checked(new TestProject(notesIn('one', 'two')))).toEqual(['one', 'two']);
});

test.each([
  [[], false, 'needs git and a repository'],
  [['--base', 'nowhere'], true, 'git knows no revision "nowhere"'],
  [['--no-git'], true, 'cannot be used together'],
])('with %j it is refused, and passes nothing in silence', async (args, git, cause) => {
  const result = await new TestProject(notesIn('one'), { git }).call(['--changed', ...args]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
