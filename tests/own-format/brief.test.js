import { expect, test } from 'vitest';
import { TestProject } from '../support/project.js';
import { templates } from './templates.js';

async function briefOf(template, note) {
  const project = new TestProject({ 'template.md': template, 'note.md': note }, { git: false });
  return JSON.parse((await project.call(['resume', 'note.md', '--schema', 'template.md', '--format', 'json'])).stdout);
}

test('what the schema has no role for is read as in a freeform note', async () => {
  const note =
    '# Log\n\n## Aim\n\nUploads resume.\n\n## Blockers\n\n- No staging host\n\n## Next steps\n\n- Limit the retries\n';
  expect(await briefOf('# Log\n\n## Aim\n\n{aim}\n', note)).toMatchObject({
    task: 'Uploads resume.',
    blocked: ['No staging host'],
    next: ['Limit the retries'],
  });
});

test("the schema's None is not overruled", async () => {
  const note = '## Next steps\n\nNone\n\n## Checklist\n\n- [ ] Lock the door\n';
  expect(await briefOf('## Next steps\n\n- {step}\n', note)).toMatchObject({ next: [], none: ['next'] });
});

test('the next action comes before the remaining work', async () => {
  const { template, filled } = templates['sections between tags'];
  const { next } = await briefOf(template, filled);
  expect(next[0]).toBe('Limit the retries.');
});

test('in a log, the latest entry counts', async () => {
  const entry = (date, step) => `## Session ${date}\n\n### Next steps\n\n- ${step}\n\n`;
  const note = `# Log\n\n${entry('2026-11-02', 'Find the cause')}${entry('2026-11-03', 'Write the test')}`;
  expect((await briefOf(`# Log\n\n${entry('{date}', '{step}')}`, note)).next).toEqual(['Write the test']);
});
