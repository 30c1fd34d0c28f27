import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../support/arbitraries.js';
import { SAMPLES } from '../support/documents.js';
import { exampleProject } from '../support/examples.js';

test('a secret planted anywhere shows in no output of any command', async () => {
  const tail = 'Zq3xK9mB7vT2wL5nR8cY4dF6hJ1sA0pEuGiO';
  const secret = fc.constantFrom(`ghp_${tail}`, `password: ${tail.slice(0, 14)}`, `https://bot:${tail}@db.internal/x`);
  const projects = new Map(SAMPLES.map(({ file }) => [file, exampleProject(file.split('/')[0])]));

  const property = fc.asyncProperty(fc.constantFrom(...SAMPLES), secret, fc.nat(), async (sample, planted, at) => {
    const { schema, text } = sample;
    const file = sample.file.replace(/^[^/]*\//, '');
    const project = projects.get(sample.file);
    const offset = at % text.length;
    project.write(file, `${text.slice(0, offset)} ${planted} ${text.slice(offset)}`);
    project.write('clean.md', text);
    const checked = await project.call([file]);
    expect(checked.status).toBe(1);
    let { output } = checked;
    for (const args of [
      ...['json', 'sarif', 'github'].map((format) => [file, '--format', format]),
      ['clean.md', '--schema', schema, '--baseline', file],
      ['clean.md', '--schema', file],
      ...['parse', 'resume', 'derive'].map((command) => [command, file]),
      ['draft', schema, '--from', file],
      ['save', file, 'clean.md', '--dry-run'],
      ['save', 'clean.md', file, '--dry-run'],
      ['resume', file, '--full'],
      ['status'],
      ['memory', 'health'],
      ['memory', 'tidy', file],
    ]) {
      output += (await project.call(args)).output;
    }
    expect(output).toContain('no-secrets');
    expect(output).not.toContain(tail.slice(4, 10));
  });
  await fc.assert(property, seeded(40));
}, 600_000);
