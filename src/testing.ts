// Runs a rule's examples in any test runner.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { definePreset, type HandoffPreset } from '../presets/define-preset.ts';
import type { Rule, RuleExample } from './engine/rule.ts';
import { fixesOf, type LintMessage, lintWith, withFixes } from './engine/run-rule.ts';
import { Markdown } from './markdown/markdown.ts';
import { Note } from './project/note.ts';
import { Project } from './project/project.ts';
import { openPreset } from './workflow/load-preset.ts';

export interface TestOptions {
  /** Declares a test: `test` of node:test, Vitest or Jest, or Mocha's `it`. By default, the global one. */
  test?: (title: string, run: () => void) => unknown;
  /** Whose schemas the examples get. By default, each gets the built-in one that the command would choose. */
  preset?: HandoffPreset;
  /** The folder that each example's `file` is in. */
  folder?: string | URL;
  /** For a rule that asks git or the disk: lays an example out in a project, edits included, and gives its path. */
  setUp?: (example: RuleExample) => string;
}

/** Declares one test for each of the rule's examples. */
export function testRule(rule: Rule, options: TestOptions = {}): void {
  const globals = globalThis as { test?: TestOptions['test']; it?: TestOptions['test'] };
  const { id, examples = [] } = rule.meta;
  const { test = globals.test ?? globals.it } = options;
  if (!test) throw new TypeError('Give testRule the function that declares a test, as in testRule(rule, { test })');
  if (examples.length === 0) test(id, () => assert.fail(`${id} has no examples`));
  for (const example of examples) test(`${id}: ${example.title}`, () => checkExample(rule, example, options));
}

function checkExample(rule: Rule, example: RuleExample, options: TestOptions): void {
  const note = noteOf(example, options).openAs('named');
  assert(note, 'The config ignores the example');
  note.config.rules.set(rule.meta.id, { severity: rule.meta.severity, options: example.options });
  // The other settings are the project's, and no concern of this rule's tests.
  for (const id of note.config.rules.keys()) if (id !== rule.meta.id) note.config.rules.delete(id);
  const messages = lintWith([rule], note);

  for (const { failed, message } of messages) assert(!failed, message);
  const places = messages.map((it, index) => (typeof example.findings[index] === 'string' ? rangeOf(it) : it.line));
  assert.deepEqual(places, example.findings);
  if (example.fixed !== undefined)
    assert.equal(withFixes(note.document.markdown.source.raw, fixesOf(messages)), example.fixed);
}

function noteOf(example: RuleExample, { preset = definePreset({}), folder = '.', setUp }: TestOptions): Note {
  if (setUp) {
    const file = setUp(example);
    return new Note(new Project({ cwd: path.dirname(file), preset: openPreset(preset) }), file);
  }
  const cwd = folder instanceof URL ? fileURLToPath(folder) : folder;
  const { file, schema, edits = [], committed } = example;
  const original =
    example.text ?? fs.readFileSync(path.resolve(cwd, file ?? assert.fail('Give a text or a file')), 'utf8');
  const text = edits.reduce((before, [from, to]) => {
    assert(before.includes(from), `The example has no ${JSON.stringify(from)} to edit`);
    return before.replace(from, () => to);
  }, original);
  const project = new Project({ cwd, schema, git: false, preset: openPreset(preset) });
  return new Note(project, file, { content: text, previous: committed ? new Markdown(original) : null });
}

function rangeOf({ line, column, endLine, endColumn }: LintMessage): string {
  return `${line}:${column}-${endLine}:${endColumn}`;
}
