import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';
import { DECISIONS, NOTE, token } from './support.js';

const FILE = 'CONTINUE.md';
const ruleIds = ({ messages }) => messages.map(({ ruleId }) => ruleId);
const paths = ({ files }) => files.map((file) => file.path);

describe('--staged', () => {
  test("checks the index's content, not the working tree's", async () => {
    const project = exampleProject('save-progress');
    const good = project.read(FILE);
    project.git('add', '-A');
    project.edit(FILE, DECISIONS, '');
    expect(await project.callCheck('--staged')).toMatchObject({ status: 0, files: [{ path: FILE }] });
    project.git('add', '-A');
    project.write(FILE, good);
    expect(ruleIds(await project.callCheck('--staged'))).toContain('required-sections');
    fs.rmSync(project.path(FILE));
    expect(ruleIds(await project.callCheck('--staged'))).toContain('required-sections');
  });

  test('prints nothing for a commit with no handoff, unless as data', async () => {
    const project = new TestProject({ 'a.js': '' });
    project.git('add', '-A');
    expect(await project.call(['check', '--staged'])).toMatchObject({ status: 0, output: '' });
    expect(await project.callCheck('--staged')).toMatchObject({ status: 0, files: [] });
  });

  test('takes only the handoffs that the commit adds, changes or renames', async () => {
    const project = new TestProject({ 'old/HANDOFF.md': token, 'gone/HANDOFF.md': 'Gone', 'draft.md': `a ${token}` });
    project.commit();
    project.git('rm', '-q', 'gone/HANDOFF.md');
    project.git('mv', 'draft.md', 'HANDOFF.md');
    for (const file of ['README.md', '交接 1/HANDOFF.md']) project.write(file, token);
    project.git('add', '-A');
    project.write('untracked/HANDOFF.md', token);
    expect(paths(await project.callCheck('--staged'))).toEqual(['HANDOFF.md', '交接 1/HANDOFF.md']);
    expect(paths(await project.callCheck('--staged', '交接 1'))).toEqual(['交接 1/HANDOFF.md']);
  });

  test('works before the first commit, and does not follow a staged link', async () => {
    const project = new TestProject({ 'other.txt': token });
    fs.symlinkSync('other.txt', project.path('HANDOFF.md'));
    project.git('add', '-A');
    expect(ruleIds(await project.callCheck('--staged'))).toEqual(['file-location']);
  });

  test('compares the notes with HEAD', async () => {
    const project = exampleProject('save-progress');
    project.commit();
    project.write(FILE, project.read(FILE).replace(NOTE, '').replace('12 of 12', '13 of 13'));
    project.git('add', '-A');
    project.git('restore', '--source=HEAD', FILE);
    expect(ruleIds(await project.callCheck('--staged'))).toContain('manual-notes-kept');
  });

  test('a path that is not there is an error, as is having no repository', async () => {
    expect(await new TestProject().call(['--staged', 'HANDOF.md'])).toMatchObject({ status: 2, stdout: '' });
    expect(await new TestProject({}, { git: false }).call(['--staged'])).toMatchObject({ status: 2, stdout: '' });
  });
});

test('--handoffs-only skips the other named files', async () => {
  const project = new TestProject({ 'README.md': token, 'a.js': token, 'HANDOFF.md': token });
  expect(paths(await project.callCheck('--handoffs-only', 'README.md', 'a.js', 'HANDOFF.md'))).toEqual(['HANDOFF.md']);
});
