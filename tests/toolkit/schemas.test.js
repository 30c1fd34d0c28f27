import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { definePreset, lint, parse } from '../../src/index.ts';
import { formatFromSchema } from '../../src/schema/load.ts';
import { readExample } from '../support/examples.js';
import { TestProject } from '../support/project.js';

const $ref = 'handoff-lint/schemas/continue.schema.json';
const EXAMPLE = readExample('save-progress/CONTINUE.md');
const section = (title, more) => ({ title, type: 'string', ...more });
const withRollbackAbove = (heading) => EXAMPLE.replace(`## ${heading}`, `## Rollback\n\nRevert it.\n\n## ${heading}`);

function optionsFor(schema, path = 'CONTINUE.md') {
  const project = new TestProject({ 'ours.schema.json': JSON.stringify(schema) }, { git: false });
  const preset = definePreset({ schemas: [pathToFileURL(project.path('ours.schema.json'))] });
  return { cwd: project.dir, path, preset, git: false };
}

const faults = (text, options) => lint(text, options).messages.map(({ ruleId }) => ruleId);

test('an added section is demanded, read, and held to its place', () => {
  const rollback = section('Rollback', { 'x-after': 'decisions' });
  const options = optionsFor({ $ref, required: ['rollback'], properties: { rollback } });
  expect(faults(EXAMPLE, options)).toEqual(['required-sections']);
  expect(faults(withRollbackAbove('Failed approaches'), options)).toEqual([]);
  expect(faults(withRollbackAbove('Current task'), options)).toEqual(['section-order']);
  expect(faults(withRollbackAbove('Failed approaches').replace('## Git state', '## Other'), options)).toEqual([
    'required-sections',
  ]);
  expect(parse(withRollbackAbove('Failed approaches'), options).rollback).toBe('Revert it.');
});

test.each(['Current task', 'Git state'])('with no x-after it may stand above %s', (heading) => {
  const options = optionsFor({ $ref, required: ['rollback'], properties: { rollback: section('Rollback') } });
  expect(faults(withRollbackAbove(heading), options)).toEqual([]);
});

test('sections that name one place keep their order, and the notes stay last', () => {
  const after = { 'x-after': 'snapshot' };
  const properties = { one: section('One', after), two: section('Two', after), free: section('Free') };
  const { sections } = formatFromSchema('ours', { $ref, properties });
  expect(sections.slice(0, 3).map(({ key }) => key)).toEqual(['snapshot', 'one', 'two']);
  expect([sections.at(-2).key, sections.at(-1).role]).toEqual(['free', 'notes']);
});

test('a built-in section gains a field and a name, and keeps its own', () => {
  const snapshot = { 'x-names': { en: ['Header'] }, required: ['owner'], properties: { owner: section('Owner') } };
  const options = optionsFor({ $ref, properties: { snapshot } });
  const text = EXAMPLE.replace('- Branch:', '- Owner: support\n- Branch:');
  expect(faults(EXAMPLE, options)).toEqual(['required-fields']);
  expect(faults(text, options)).toEqual([]);
  expect(faults(text.replace('## Snapshot', '## Header'), options)).toEqual([]);
  expect(faults(text.replace(/- Commit:.*\n/, ''), options)).toEqual(['required-fields']);
});

test.each([
  [{ $ref: 'handoff-lint/schemas/nope.schema.json' }, 'NAME is '],
  [{ $ref: 'https://example.test/continue.json' }, '"$ref" must be'],
  [{ $ref, properties: { a: section('A', { 'x-after': 'nope' }) } }, '"x-after" of "a" must be snapshot'],
  [{ $ref, properties: { a: section('Decisions') } }, 'share the name'],
  [{ type: 'object', properties: { a: section('A', { 'x-after': 'b' }) } }, 'needs a "$ref"'],
])('%j is refused', (schema, cause) => {
  expect(() => formatFromSchema('ours', schema)).toThrow(cause);
});

test("a preset's schema is chosen by its files and by its signs, before the first", () => {
  const traits = { name: 'shift', files: ['SHIFT-*.md'], signs: [{ headings: ['Alarms'] }] };
  const shift = { 'x-document': traits, type: 'object', properties: { alarms: section('Alarms') } };
  const preset = definePreset({ schemas: ['continue', shift] });
  const schemaOf = (path, text) => lint(text, { path, preset, git: false }).schema;
  expect(schemaOf('ops/shift-1.md', '')).toBe('shift');
  expect(schemaOf('draft.md', '## Alarms\n\nNone fired.\n')).toBe('shift');
  expect(schemaOf('draft.md', '## Other\n')).toBe('continue');
});

test("a schema's pattern that backtracks is refused", () => {
  const summary = { 'x-from': 'field', type: 'string', pattern: '^(\\w+ ?)+$' };
  const text = '- Summary: Exported everything overnight without noticeable interruptions whatsoever!\n';
  expect(() => lint(text, optionsFor({ type: 'object', properties: { summary } }))).toThrow(
    'a "pattern" of the schema',
  );
});
