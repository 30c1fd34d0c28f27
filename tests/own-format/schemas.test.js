import { describe, expect, test } from 'vitest';
import { loadFormat } from '../../src/project/formats.ts';
import { TestProject } from '../support/project.js';

const SCHEMA = {
  type: 'object',
  required: ['line', 'tip', 'followUps'],
  properties: {
    line: {
      'x-from': 'field',
      'x-names': { en: ['Line'], de: ['Zweig'] },
      'x-role': 'branch',
      'x-token': true,
      type: 'string',
    },
    tip: { 'x-from': 'field', 'x-role': 'commit', 'x-token': true, type: 'string' },
    severity: { 'x-from': 'field', type: 'integer', maximum: 3 },
    followUps: {
      'x-names': { en: ['Follow-ups'], de: ['Offene Punkte'] },
      'x-role': 'next-action',
      type: 'array',
      items: {
        type: 'object',
        required: ['what', 'owner'],
        properties: { what: { 'x-from': 'text', type: 'string' }, owner: { type: 'string' } },
      },
    },
  },
};

describe('a format made of a schema file alone', () => {
  function setUp() {
    const project = new TestProject({ 'incident.schema.json': JSON.stringify(SCHEMA) });
    const sha = project.commit().slice(0, 7);
    project.write(
      'a.md',
      `- Zweig: main\n- Tip: ${sha}\n- Severity: 2\n\n## Offene Punkte\n\n- Raise the limit\n  - Owner: Platform\n`,
    );
    const findings = async () =>
      (await project.callCheck('--schema', 'incident.schema.json', 'a.md')).messages.map(
        ({ ruleId, line }) => `${line} ${ruleId}`,
      );
    return { project, sha, findings };
  }

  test('is read and resumed', async () => {
    const { project, sha, findings } = setUp();
    expect(await findings()).toEqual([]);
    expect(JSON.parse((await project.call(['parse', 'a.md', '--schema', 'incident.schema.json'])).stdout)).toEqual({
      line: 'main',
      tip: sha,
      severity: 2,
      followUps: [{ what: 'Raise the limit', owner: 'Platform' }],
    });
    expect((await project.call(['resume', 'a.md', '--schema', 'incident.schema.json'])).stdout).toContain(
      'Raise the limit',
    );
  });

  test('is checked for its structure', async () => {
    const { project, findings } = setUp();
    project.edit('a.md', 'Severity: 2', 'Severity: 4');
    project.edit('a.md', '  - Owner: Platform\n', '');
    expect(await findings()).toEqual(['3 field-values', '7 required-fields']);
  });

  test('gets the git checks by its roles', async () => {
    const { project, sha, findings } = setUp();
    project.edit('a.md', sha, '0ddba11');
    expect(await findings()).toEqual(['2 git-state']);
    project.edit('a.md', '0ddba11', sha);
    project.git('checkout', '-qb', 'other');
    expect(await findings()).toEqual(['1 git-state']);
  });
});

test("an older dialect's address is accepted", () => {
  const schema = { $schema: 'http://json-schema.org/draft-07/schema#', ...SCHEMA };
  expect(loadFormat('a.json', JSON.stringify(schema)).validate({})).toHaveLength(3);
});

const withPart = (a, rest) => JSON.stringify({ properties: { a }, ...rest });

test.each([
  ['{"properties": {},\n}', 'not valid JSON at line 2'],
  ['[]', 'the top level must be of type object'],
  ['{"properties": {}}', 'it needs "properties"'],
  [withPart({ type: 'strng' }), '"properties.a.type" must be "array", "boolean"'],
  [withPart({ required: true }), '"properties.a.required" must be of type array'],
  [withPart({ 'x-role': 'brnch' }), '"properties.a.x-role" must be "updated", "branch"'],
  [withPart({ 'x-nmes': {} }), 'unknown keyword: "x-nmes"'],
  [withPart({ 'x-names': { English: ['A'] } }), 'the key "English" in "properties.a.x-names"'],
  [withPart({ 'x-names': {} }), '"properties.a.x-names" must be a set of at least 1 field'],
  [withPart({ 'x-names': { en: ['!!'] } }), 'a name with no letter or digit'],
  [withPart({ pattern: '(' }), 'Invalid regular expression'],
  [withPart({ 'x-from': 'match', 'x-match': '(' }), 'not a valid regular expression'],
  [withPart({ 'x-from': 'match' }), '"a" needs "x-match"'],
  [withPart({ format: 'nope' }), 'unknown format "nope" in schema'],
  [withPart({ $ref: 'other.json' }), "can't resolve reference other.json"],
  [withPart({ $ref: '#/$defs/b' }, { $defs: { b: { items: { $ref: '#/$defs/b' } } } }), 'refers to itself'],
  [withPart({}, { $async: true }), '"$async"'],
  [withPart({}, { required: ['b'] }), '"b" is asked for'],
  [withPart({ type: 'object' }), '"a" is an object, and needs "properties"'],
  [withPart({ 'x-document': {} }), 'belongs at the top level'],
  [withPart({ 'x-values': { b: { en: ['B'] } } }), 'not in its "enum"'],
  [withPart({ 'x-markers': { end: ['a --> b'] } }), '"properties.a.x-markers.end.0"'],
  ['{"properties": {"a": {"x-from": "text"}, "b": {"x-from": "text"}}}', 'only one of'],
  ['{"properties": {"a": {}, "b": {"title": "A"}}}', '"a" and "b" share the name "A"'],
  ['{"properties": {"constructor": {}}}', 'cannot be a key'],
])('the schema %s is refused', (text, cause) => {
  expect(() => loadFormat('a.json', text)).toThrow(cause);
});

const CONFIG = '.handoff-lint.json';

test.each([
  [{ 's.json': withPart({ type: 'strng' }) }, ['--schema', 's.json'], 's.json: "properties.a.type"'],
  [{ 's.yaml': 'type: object\n' }, ['--schema', 's.yaml'], 's.yaml: it is neither a JSON Schema nor a template'],
  [{}, ['--schema', 'nope'], 'there is no schema "nope"'],
  [{}, ['--schema', '.'], '.: The path is not a regular file'],
  [{ [CONFIG]: '' }, [], `${CONFIG}: it is not valid JSON`],
  [{ [CONFIG]: '{"file": {}}' }, [], `${CONFIG}: unknown key "file"`],
  [{ [CONFIG]: '{"files": ["a.md"]}' }, [], `${CONFIG}: "files" must be of type object`],
  [{ [CONFIG]: '{"files": {"b.md": "contnue"}}' }, [], `${CONFIG}: there is no schema "contnue"`],
  [{ [CONFIG]: '{"files": {"a.md": "."}}' }, [], `${CONFIG}: there is no schema "."`],
  [{ [CONFIG]: '{"files": {"a.md": "t.md"}}', 't.md': 'Words.\n' }, [], 't.md: it has no sections'],
  [{ [CONFIG]: '{"rules": {"no-secret": "off"}}' }, [], `${CONFIG}: unknown key "no-secret" in "rules"`],
  [{ [CONFIG]: '{"rules": {"no-secrets": ["error", {"allow": ["("]}]}}' }, [], 'not a valid regular expression'],
])('%j with %j gives one line and exit 2', async (files, args, cause) => {
  const { stderr, status } = await new TestProject({ 'a.md': '## A\n\nText.\n', ...files }, { git: false }).call([
    ...args,
    'a.md',
  ]);
  expect(stderr).toMatch(/^handoff-lint: .*\n$/);
  expect(stderr).toContain(cause);
  expect(status).toBe(2);
});
