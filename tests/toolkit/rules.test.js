import { remark } from 'remark';
import { describe, expect, test } from 'vitest';
import saveProgress from '../../presets/save-progress.ts';
import noForbiddenTerms from '../../rules/no-forbidden-terms.ts';
import { definePreset, defineRule, lint, UsageError } from '../../src/index.ts';
import { testRule } from '../../src/testing.ts';
import { readExample } from '../support/examples.js';
import { TestProject } from '../support/project.js';

const ID = 'team/rule';
const NOTE = '# Handoff\n\n## Next steps\n\n- Cap the backoff.\n';
const PASSWORD = ['Quartz', '!', '4417'].join('');
const TOP = { start: 0, end: 1 };

const ruleOf = (check, meta) => defineRule({ id: ID, severity: 'error', summary: 'Ours.', ...meta }, check);
const eachAction = ({ document, options, report }) => {
  for (const { span } of document.items('next-action')) report({ span, message: `Limit ${options.limit}` });
};
const LIMIT = { options: { limit: { type: 'integer', default: 3 } } };

function check(rules, { text = NOTE, config } = {}) {
  const project = new TestProject(config && { '.handoff-lint.json': JSON.stringify(config) }, { git: false });
  return lint(text, { cwd: project.dir, path: 'HANDOFF.md', preset: definePreset({ rules }) }).messages;
}

function underRemark(plugins, value, path = 'CONTINUE.md') {
  const { dir: cwd } = new TestProject({}, { git: false });
  return remark().use(plugins).processSync({ cwd, path, value }).messages;
}

test('a rule gets its defaults, and the severity and options of the config', () => {
  const rules = [ruleOf(eachAction, LIMIT)];
  expect(check(rules)).toMatchObject([{ ruleId: ID, severity: 'error', line: 5, column: 3, message: 'Limit 3' }]);
  const config = { rules: { [ID]: ['warning', { limit: 5 }] } };
  expect(check(rules, { config })).toMatchObject([{ severity: 'warning', message: 'Limit 5' }]);
  expect(check(rules, { config: { rules: { [ID]: 'off' } } })).toEqual([]);
});

test.each([`disable ${ID}`, `ignore other/rule ${ID}`, 'disable'])('<!--lint %s--> silences it', (comment) => {
  expect(check([ruleOf(eachAction)], { text: NOTE.replace('- Cap', `<!--lint ${comment}-->\n\n- Cap`) })).toEqual([]);
});

test.each([
  [[ruleOf(eachAction), ruleOf(eachAction)], undefined, `two rules with the id ${ID}`],
  [[ruleOf(eachAction, { id: 'no-secrets' })], undefined, 'no-secrets needs an id of its own'],
  [[ruleOf(eachAction, { severity: 'fatal' })], undefined, 'needs the severity'],
  [[ruleOf(eachAction, { option: {} })], undefined, 'has the unknown key "option"'],
  [[{}], undefined, 'rule 1 must be made by defineRule'],
  [[ruleOf(eachAction, { options: { limit: { type: 'count' } } })], undefined, `the options that ${ID} declares`],
  [[ruleOf(eachAction, LIMIT)], { limit: 'x' }, `the options of ${ID}: "limit" must be`],
  [[ruleOf(eachAction, LIMIT)], { limt: 1 }, 'unknown key "limt"'],
])('a fault of the preset or its options is refused: %#', (rules, options, cause) => {
  const run = () => check(rules, { config: options && { rules: { [ID]: ['error', options] } } });
  expect(run).toThrow(UsageError);
  expect(run).toThrow(cause);
});

test('a preset with a misspelt key is refused, since it would check nothing of its own', () => {
  const preset = definePreset({ rule: [ruleOf(eachAction)] });
  expect(() => lint(NOTE, { preset })).toThrow('no key "rule"');
  expect(() => underRemark(preset, NOTE, 'HANDOFF.md')).toThrow('no key "rule"');
});

test('a role that the format lacks has no items', () => {
  expect(check([ruleOf(({ document }) => expect(document.items('core-rule')).toEqual([]))])).toEqual([]);
});

test.each([
  ['throws', () => null.text, 'Cannot read'],
  ['misspells a role', ({ document }) => document.items('next-actions'), 'no role "next-actions"'],
  ['is async', async () => {}, 'cannot be async'],
  ['reports no span', ({ report }) => report({ message: 'x' }), 'a span within the text'],
  ['reports past the end', ({ report }) => report({ span: { start: 0, end: 999 }, message: 'x' }), 'a span within'],
])('a rule that %s is an error, also when it is a warning', (_, run, cause) => {
  const rule = ruleOf(run, { severity: 'warning' });
  const message = expect.stringContaining(cause);
  expect(check([rule])).toMatchObject([{ ruleId: ID, severity: 'error', failed: true, message }]);
  expect(underRemark(definePreset({ rules: [rule] }), NOTE, 'HANDOFF.md')).toMatchObject([{ fatal: true, message }]);
});

test('a rule that digs a secret out can neither print it nor put it or its mask in a fix', () => {
  const leak = ruleOf(({ document: { markdown }, report }) => {
    report({ span: TOP, message: PASSWORD, hint: PASSWORD, fix: { ...TOP, text: PASSWORD } });
    report({ span: TOP, message: markdown.text, fix: { ...TOP, text: markdown.text } });
    throw new Error(PASSWORD);
  });
  const messages = check([leak], { text: `${NOTE}\nThe password is ${PASSWORD}\n` });
  expect(messages.map(({ ruleId, fix }) => fix ?? ruleId)).toEqual([ID, ID, ID, 'no-secrets']);
  expect(JSON.stringify(messages)).not.toContain(PASSWORD);
});

test('an allow pattern that backtracks is refused', () => {
  const config = { rules: { 'no-secrets': ['error', { allow: ['^(\\w+-?)+\\.test$'] }] } };
  const text = `${NOTE}\npassword: ${['Quartz', '4417', 'x9'].join('').repeat(5)}\n`;
  expect(() => check([], { text, config })).toThrow('an "allow" pattern of no-secrets took over');
});

describe('under remark', () => {
  const example = readExample('save-progress/CONTINUE.md');

  test.each([
    [{ terms: 'chunk' }, '"terms" must be'],
    [{ term: ['chunk'] }, 'unknown key "term"'],
  ])('the options %j are refused', (options, cause) => {
    expect(underRemark([saveProgress, [noForbiddenTerms, options]], example)).toMatchObject([
      { fatal: true, message: expect.stringContaining(cause) },
    ]);
  });

  test('a repeated id is one message', () => {
    const preset = definePreset({ schemas: ['continue'], rules: [ruleOf(eachAction), ruleOf(eachAction)] });
    expect(() => underRemark(preset, example)).toThrow(`two rules with the id ${ID}`);
  });

  test.each(['', '\uFEFF'])("other people's rules get offsets into a CRLF text: %j", (bom) => {
    const text = example.replaceAll('\n', '\r\n');
    let found;
    const other = () => (tree) => {
      const { start, end } = tree.children.findLast(({ type }) => type === 'heading').position;
      found = text.slice(start.offset, end.offset);
    };
    underRemark([saveProgress, other], bom + text);
    expect(found).toBe(text.match(/^## .*/gm).at(-1));
  });
});

describe('testRule', () => {
  const outcomes = (check, examples) => {
    const results = [];
    const declare = (_, run) => {
      try {
        run();
        results.push('passed');
      } catch {
        results.push('failed');
      }
    };
    testRule(ruleOf(check, { examples }), { test: declare });
    return results;
  };

  test('passes the examples that hold, and fails the others', () => {
    const examples = [[5], ['5:3-5:19'], [], [4], ['5:3-5:4']].map((findings) => ({ title: '', text: NOTE, findings }));
    expect(outcomes(eachAction, examples)).toEqual(['passed', 'passed', 'failed', 'failed', 'failed']);
  });

  test('fails a rule with no examples, and one that throws', () => {
    expect(outcomes(eachAction, [])).toEqual(['failed']);
    expect(outcomes(() => null.text, [{ title: '', text: NOTE, findings: [1] }])).toEqual(['failed']);
  });

  test('gives the previous version, and compares the fixed text', () => {
    const restore = ({ document, previous, report }) => {
      const [{ span }] = document.items('next-action');
      report({ span, message: 'Changed', fix: { ...span, text: previous().items('next-action')[0].text } });
    };
    const example = { title: '', text: NOTE, committed: true, edits: [['Cap', 'Drop']], findings: [5] };
    const examples = [NOTE, ''].map((fixed) => ({ ...example, fixed }));
    expect(outcomes(restore, examples)).toEqual(['passed', 'failed']);
  });
});
