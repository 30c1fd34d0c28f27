import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../support/arbitraries.js';
import { faultyDocument, realFiles, SAMPLES } from '../support/documents.js';
import { exampleProject } from '../support/examples.js';

const FALLBACK = { ...process.env, HANDOFF_LINT_PARSER: 'remark' };

/** Checks the documents under each parser, and expects the same report. */
function expectSameFindings(documents) {
  const project = exampleProject();
  for (const [index, { schema, text }] of documents.entries()) project.write(`${schema}/${index}.md`, text);
  const files = Object.fromEntries(documents.map(({ schema }) => [`${schema}/*.md`, schema]));
  project.write('.handoff-lint.json', JSON.stringify({ files }));
  const [native, fallback] = [process.env, FALLBACK].map(
    (env) => JSON.parse(project.run(['--format', 'json'], { env }).stdout).files,
  );
  expect(native).toHaveLength(documents.length);
  expect(native.some(({ messages }) => messages.length > 0)).toBe(true);
  expect(fallback).toEqual(native);
}

test('both parsers give the same findings on the examples, whole and faulty', () => {
  expectSameFindings([...SAMPLES, ...fc.sample(faultyDocument, seeded(300))]);
});

test.skipIf(realFiles().length === 0)('both parsers give the same findings on real files', () => {
  const texts = realFiles().map((file) => fs.readFileSync(file, 'utf8'));
  expectSameFindings(['freeform', 'continue', 'todolist'].flatMap((schema) => texts.map((text) => ({ schema, text }))));
});

test('the fallback takes over where the binary does not load, and gives up in time', () => {
  const project = exampleProject('save-progress');
  project.write('HANDOFF.md', `# Handoff\n\n${'*a **b '.repeat(50_000)}\n`);
  project.write('HANDOVER.md', `${'*'.repeat(49_000)}a${'*'.repeat(49_000)}`);
  const env = { ...process.env, NODE_OPTIONS: '--no-addons' };
  const { files } = JSON.parse(project.run(['--format', 'json'], { env }).stdout);
  expect(files).toMatchObject([
    { path: 'CONTINUE.md', messages: [] },
    { path: 'HANDOFF.md', messages: [{ ruleId: 'unreadable', message: expect.stringContaining('punctuation marks') }] },
    { path: 'HANDOVER.md', messages: [{ ruleId: 'unreadable', message: expect.stringContaining('3 seconds') }] },
  ]);
});
