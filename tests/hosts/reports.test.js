import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';
import { DECISIONS, install, leaks, token } from './support.js';

const FOLDER = 'a, b: 100% #交接';
const TERM = '50%0A::error [a](b) {0}';

function faultyProject() {
  const project = exampleProject('save-progress');
  project.write(`${FOLDER}/CONTINUE.md`, project.read('CONTINUE.md').replace(DECISIONS, `${TERM}\n\n${token}\n\n`));
  project.write('.handoff-lint.json', JSON.stringify({ rules: { 'no-forbidden-terms': ['warn', { terms: [TERM] }] } }));
  return project;
}

describe('--format sarif', () => {
  const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  // One of the schema's patterns is valid only outside Unicode mode.
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

  function sarif(project, options) {
    const { status, stdout } = project.run(['--format', 'sarif'], options);
    const log = JSON.parse(stdout);
    validate(log);
    expect(validate.errors).toBeNull();
    expect(leaks(stdout)).toBe(false);
    return { status, log, ...log.runs[0] };
  }

  test('is valid, and has the findings of the JSON report', () => {
    const project = faultyProject();
    const { status, log, results, tool } = sarif(project);
    expect(status).toBe(1);
    expect(
      results.map(({ ruleIndex, level, locations: [{ physicalLocation }] }) => {
        const { startLine: line, startColumn: column, ...end } = physicalLocation.region;
        return { ruleId: tool.driver.rules[ruleIndex].id, severity: level, line, column, ...end };
      }),
    ).toEqual(project.check().messages.map((it) => ({ ...it, message: undefined, hint: undefined })));

    results[0].level = 'fatal';
    expect(validate(log)).toBe(false);
  });

  test("gives paths as URIs from the repository's top, and keeps text from being a link or a placeholder", () => {
    const project = faultyProject();
    const { results } = sarif(project, { cwd: project.path(FOLDER) });
    const { locations, message } = results.find(({ ruleId }) => ruleId === 'no-forbidden-terms');
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe(`${encodeURIComponent(FOLDER)}/CONTINUE.md`);
    expect(message.text).toContain('\\[a\\](b) {{0}}');
  });

  test('tells findings apart by fingerprints that outlast other edits, and owe nothing to a secret', () => {
    const project = faultyProject();
    const file = `${FOLDER}/CONTINUE.md`;
    project.edit(file, TERM, `${TERM} a\n\n${TERM} b\n\n${TERM} b`);
    const prints = () => sarif(project).results.map((it) => it.partialFingerprints.primaryLocationLineHash);
    const before = prints();
    expect([before.length, new Set(before).size]).toEqual([5, 5]);
    project.edit(file, `${TERM} a`, 'Mended.\n\nAnd longer.');
    project.edit(file, token, token.slice(0, 4) + [...token.slice(4)].reverse().join(''));
    expect(before).toEqual(expect.arrayContaining(prints()));
    expect(prints()).toHaveLength(4);
  });

  test("keeps descriptions within GitHub's limit", () => {
    const project = new TestProject({
      'team.mjs': `import { definePreset, defineRule } from 'handoff-lint';
        const meta = { id: 'team/long', severity: 'error', summary: 'word '.repeat(300), why: 'a{'.repeat(500) };
        export default definePreset({ schemas: ['continue'], rules: [defineRule(meta, () => {})] });`,
    });
    install(project);
    const { rules } = JSON.parse(project.run(['--format', 'sarif', '--preset', 'team.mjs']).stdout).runs[0].tool.driver;
    const texts = rules.flatMap((rule) => [rule.shortDescription.text, rule.fullDescription.text]);
    expect(texts.filter((text) => text.length > 1024)).toEqual([]);
    expect(texts.slice(-2)).toEqual([expect.stringMatching(/ word…$/), expect.stringMatching(/\{\{a…$/)]);
  });

  test('is valid with nothing to report', () => {
    expect(sarif(new TestProject())).toMatchObject({ status: 0, results: [] });
  });
});

describe('--format github', () => {
  test('gives one escaped line for each finding', () => {
    const project = faultyProject();
    const { messages } = project.check();
    const { status, stdout } = project.run(['--format', 'github'], { cwd: project.path(FOLDER) });
    const lines = stdout.trimEnd().split('\n');
    expect([status, leaks(stdout), lines.pop()]).toEqual([1, false, '2 errors and 1 warning in 1 file']);

    const commands = lines.map((line) => /^::(\w+) ([^:]*)::(.*)$/.exec(line).slice(1));
    expect(commands.map(([severity, , text]) => [severity, decodeURIComponent(text)])).toEqual(
      messages.map(({ severity, message, hint }) => [severity, `${message}\n${hint}`]),
    );
    const { line } = messages.find(({ severity }) => severity === 'warning');
    expect(commands.find(([severity]) => severity === 'warning')[1]).toBe(
      `file=a%2C b%3A 100%25 #交接/CONTINUE.md,line=${line},endLine=${line},col=1,endColumn=${TERM.length + 1},title=no-forbidden-terms`,
    );
  });

  test('a clean project gets no annotation', () => {
    const project = exampleProject('save-progress');
    expect(project.run(['--format', 'github'])).toMatchObject({
      status: 0,
      output: '0 errors and 0 warnings in 1 file\n',
    });
    expect(project.run(['--format', 'github', '--quiet']).output).toBe('');
  });
});
