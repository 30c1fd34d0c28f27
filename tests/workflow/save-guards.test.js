// What `save` must refuse or carry over, so that nothing is lost.
import { expect, test } from 'vitest';
import { token } from '../hosts/support.js';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';

const NOTE = '# Handoff\n\n## Goal\n\n支持断点续传。\n\n## Next steps\n\n- Cap the backoff at 30 seconds.\n';
const STEP = '## Next actions\n\n1. Cap the backoff.\n   - Acceptance: It stops at 30 seconds.\n';
const save = (project, input, ...args) => project.call(['save', '-', ...args], { input });

test.each([
  ['question marks', NOTE.replace('支持断点续传。', '???????')],
  ["may be a model's error", 'Something went wrong. Try again later.\n'],
])('a wrecked candidate is refused: %s', async (cause, candidate) => {
  const project = new TestProject({ 'HANDOFF.md': NOTE });
  expect(await save(project, candidate)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  expect(project.read('HANDOFF.md')).toBe(NOTE);
});

test('a comment does not let a blank form be the first note', async () => {
  const project = new TestProject();
  const form = '<!--lint disable-->\n\n# Handoff\n\n## Next steps\n\n- TODO\n';
  expect(await save(project, form, 'HANDOFF.md')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not filled in'),
  });
});

test('the manual notes go under the heading that the candidate has for them', async () => {
  const project = exampleProject('save-progress');
  const old = project.read('CONTINUE.md');
  const [candidate, notes] = old.split('<!-- continue:manual-notes:start -->');
  expect(notes).toContain('mobile client');
  expect((await save(project, candidate)).status).toBe(0);
  expect(project.read('CONTINUE.md')).toBe(old);
});

test('an update keeps what a failure was while it still fails, and drops it once it passes', async () => {
  const project = exampleProject('save-progress');
  project.write('test.js', 'process.exit(1)');
  project.edit('CONTINUE.md', '- Not run:', '- Failed: `node test.js`: the second chunk is lost\n- Not run:');
  const afterRun = async () => {
    await project.call(['run', '--', 'node', 'test.js']);
    expect((await save(project, STEP, '--update')).status).toBe(0);
    return project.read('CONTINUE.md');
  };
  expect(await afterRun()).toContain('- Failed: `node test.js`: the second chunk is lost\n');
  project.write('test.js', '');
  expect(await afterRun()).toContain('- Passed: `node test.js`\n- Failed: None\n');
});

test('an update is taken with a title above it', async () => {
  const project = new TestProject({ 'HANDOFF.md': NOTE });
  expect((await save(project, '# Handoff\n\n## Next steps\n\n- Log each retry.\n', '--update')).status).toBe(0);
  expect(project.read('HANDOFF.md')).toBe(NOTE.replace('Cap the backoff at 30 seconds', 'Log each retry'));
});

test('data that has the note written anew is refused where that would lose a line', async () => {
  const text = `${NOTE}\nThe key is ${token}\n`;
  const project = new TestProject({ 'HANDOFF.md': text });
  const { status, stderr } = await save(project, '{"branch": "main"}', '--update');
  expect([status, stderr]).toEqual([1, expect.stringContaining('Line 11 of the note would be lost')]);
  expect(project.read('HANDOFF.md')).toBe(text);
});

test('a password is masked where it stands again with no label', async () => {
  const password = ['Quartz', '!', '4417'].join('');
  const project = new TestProject({ 'HANDOFF.md': `${NOTE}- Type ${password} there.\n\nPassword: ${password}\n` });
  expect((await project.callCheck()).messages.map(({ line }) => line)).toEqual([10, 12]);
  expect((await project.call(['resume', '--full'])).stdout).toContain('- Type [redacted] there.');
});

test.each(['check', 'save -', 'mcp'])('%s refuses a root that is no folder', async (command) => {
  const args = [...command.split(' '), '--project-root', 'HANDOFF.md'];
  const { status, stderr } = await new TestProject({ 'HANDOFF.md': NOTE }).call(args, { input: NOTE });
  expect([status, stderr]).toEqual([2, 'handoff-lint: --project-root: there is no folder HANDOFF.md\n']);
});
