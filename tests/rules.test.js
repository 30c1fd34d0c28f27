import fs from 'node:fs';
import { remark } from 'remark';
import { describe, expect, test } from 'vitest';
import { presets } from '../presets/index.ts';
import { rules } from '../rules/index.ts';
import { testRule } from '../src/testing.ts';
import { rangeOf, setUpExample } from './support/examples.js';
import { packageRoot } from './support/project.js';

function underRemark(project, file, plugins) {
  const input = { cwd: project.dir, path: file, value: fs.readFileSync(project.path(file)) };
  return remark()
    .use(plugins)
    .processSync(input)
    .messages.map(({ ruleId, fatal, reason, note, place: { start, end } }) => ({
      ruleId,
      severity: fatal ? 'error' : 'warning',
      line: start.line,
      column: start.column,
      endLine: end.line,
      endColumn: end.column,
      message: reason,
      hint: note,
    }))
    .sort((a, b) => a.line - b.line || a.column - b.column);
}

test('every file and folder of rules/ is in the list', () => {
  const names = fs.readdirSync(`${packageRoot}/rules`).map((name) => name.replace(/\.ts$/, ''));
  expect([...rules.map(({ meta }) => meta.id), 'index'].sort()).toEqual(names.sort());
});

describe.each(rules.map((rule) => [rule.meta.id, rule]))('%s', (id, rule) => {
  const { meta } = rule;

  test('has a bad and a good example', () => {
    expect(new Set(meta.examples.map(({ findings }) => findings.length > 0))).toEqual(new Set([true, false]));
  });

  testRule(rule, {
    test,
    setUp(example) {
      const { project, file } = setUpExample(meta, example);
      return project.path(file);
    },
  });

  test.each(meta.examples)('under the command and remark: $title', async (example) => {
    const { project, file } = setUpExample(meta, example);
    const { messages, files } = await project.callCheck(file);
    const own = messages.filter(({ ruleId }) => ruleId === id);
    expect(own.map(rangeOf)).toEqual(example.findings);
    // One fault gives one rule's findings, and a good example gives none at all.
    expect(messages).toEqual(own);

    // The presets leave a freeform note alone unless the config names it.
    if (files[0].schema !== 'freeform') expect(underRemark(project, file, Object.values(presets))).toEqual(messages);
    expect(underRemark(project, file, [rule]).map(rangeOf)).toEqual(example.findings);
  });
});
