// One question has one answer, in every format and from every command.
import { describe, expect, test } from 'vitest';
import { exampleProject } from './support/examples.js';
import { TestProject } from './support/project.js';

const briefOf = async (project) => JSON.parse((await project.call(['resume', '--format', 'json'])).stdout);
const free = (items) => new TestProject({ 'HANDOFF.md': `# Handoff\n\n## Blockers\n\n- No host\n${items}\n` });

function templated(items) {
  const project = exampleProject('save-progress');
  const blocker = '- We do not know how long the server keeps a partial upload.';
  project.write('CONTINUE.md', project.read('CONTINUE.md').replace(blocker, `- No host\n${items}`));
  return project;
}

describe.each([
  ['a free note', free, 'freeform'],
  ['CONTINUE.md', templated, 'continue'],
])('in %s', (_, projectWith, schema) => {
  test.each([
    'The schema ✅',
    '✅ The schema',
    '~~The schema~~',
    '~~The schema~~ Resolved on Monday.',
    'The schema (done)',
    '[x] The schema',
  ])('%j is done', async (item) => expect((await briefOf(projectWith(`- ${item}`))).blocked).toEqual(['No host']));

  test.each([
    '~~The schema~~ Still waiting on legal',
    '~~The schema~~ Fixed, but not for legal',
    'The schema (done), but legal remains',
    '**Complete** the legal review',
    '[x] The schema\n  - [ ] The legal review',
    '✅ The schema\n  - [ ] The legal review',
  ])('%j is open, in the brief and in a draft', async (item) => {
    const project = projectWith(`- ${item}`);
    expect((await briefOf(project)).blocked).toEqual(['No host', expect.stringContaining('legal')]);
    expect((await project.call(['draft', schema])).stdout).toContain('legal');
  });
});

test.each([
  ['shot.png', false],
  ['dist/bundle.js', false],
  ['.handoff-lint.json', false],
  ['src/retry.js', true],
  ['Makefile', true],
])('check and status agree on whether a new %s is work', async (file, isWork) => {
  const project = exampleProject('save-progress');
  project.write(file, '{}');
  const { messages } = await project.callCheck('CONTINUE.md');
  const { needed } = JSON.parse((await project.call(['status', '--format', 'json'])).stdout);
  expect([messages.some(({ ruleId }) => ruleId === 'git-state'), needed]).toEqual([isWork, isWork]);
});
