import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lint, parse } from '../../src/index.ts';
import { Note } from '../../src/project/note.ts';
import { Project } from '../../src/project/project.ts';
import { applyFixes, lintNote } from '../../src/workflow/lint.ts';
import { seeded } from '../support/arbitraries.js';
import { anyDocument, faultyDocument } from '../support/documents.js';
import { exampleProject, rangeOf } from '../support/examples.js';

const findings = (text, schema) => lint(text, { schema, git: false }).messages;

test('no text crashes the linter, and every position lies inside the file', () => {
  const { dir } = exampleProject('handoff-bridge');
  const project = new Project({ cwd: dir });
  const property = fc.property(anyDocument, ({ schema, text }) => {
    const subject = new Note(project, 'HANDOFF.md', { content: text });
    const lines = text.split(/\r\n|\n|\r/);
    for (const message of lintNote(subject.in(project.formatNamed(schema)))) {
      const { line, column, endLine, endColumn, failed } = message;
      expect(failed, message.message).toBeUndefined();
      expect(Math.min(line, column, endLine - line + 1, endLine > line ? 1 : endColumn - column + 1)).toBeGreaterThan(
        0,
      );
      expect(column).toBeLessThanOrEqual(lines[line - 1].length + 1);
      expect(endColumn).toBeLessThanOrEqual(lines[endLine - 1].length + 1);
    }
    expect(parse(text, { schema, git: false })).toBeTypeOf('object');
  });
  fc.assert(property, seeded(600));
});

test('fixing is idempotent, adds no error, loses no line and never touches the notes', () => {
  const open = (text, schema) => {
    const note = new Note(new Project({ schema, git: false }), undefined, { content: text });
    return { note, messages: lintNote(note) };
  };
  const textOf = ({ note }) => note.document.markdown.source.raw;
  const errorsOf = ({ messages }) => messages.filter(({ severity }) => severity === 'error').length;
  const notesOf = ({ note: { document } }) => {
    const { notes, source } = document.markdown;
    return notes.hidden && source.rawSlice(notes.hidden);
  };
  const bodyOf = (linted) => {
    const { headings, source } = linted.note.document.markdown;
    const spans = headings.map((heading) => linted.note.document.markdown.headingSpan(heading));
    const rest = spans.reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), source.text);
    return rest
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean)
      .sort();
  };

  let fixed = 0;
  const property = fc.property(fc.oneof(faultyDocument, anyDocument), ({ schema, text }) => {
    const before = open(text, schema);
    const after = applyFixes(before);
    if (after !== before) fixed++;
    expect(textOf(applyFixes(open(textOf(after), schema)))).toBe(textOf(after));
    expect(errorsOf(after)).toBeLessThanOrEqual(errorsOf(before));
    expect(notesOf(after)).toBe(notesOf(before));
    expect(bodyOf(after)).toEqual(bodyOf(before));
  });
  fc.assert(property, seeded(300));
  expect(fixed).toBeGreaterThan(20);
});

test('line ends, a BOM and trailing spaces change no finding', () => {
  const lineEnds = fc.array(fc.constantFrom('\n', '\r\n', '\r\n', ' \n'), { minLength: 1, maxLength: 3 });
  const property = fc.property(faultyDocument, lineEnds, fc.boolean(), ({ schema, text }, ends, hasBom) => {
    let count = 0;
    const saved = (hasBom ? '\ufeff' : '') + text.replaceAll('\n', () => ends[count++ % ends.length]);
    const place = ends.includes(' \n') ? ({ line, column }) => `${line}:${column}` : rangeOf;
    const summary = (it) => findings(it, schema).map((found) => [found.ruleId, place(found), found.message]);
    expect(summary(saved)).toEqual(summary(text));
  });
  fc.assert(property, seeded(300));
});

test('decorated headings change no finding', () => {
  const decoration = fc.constantFrom(
    '1. $1',
    '一、$1',
    '① $1',
    '🚀 $1',
    '**$1**',
    '$1:',
    '$1：',
    '$1 (today)',
    '$1 — so far',
  );
  const property = fc.property(faultyDocument, decoration, ({ schema, text }, decorated) => {
    // A decoration is just what that rule is there to report.
    const summary = (it) =>
      findings(it, schema).flatMap(({ ruleId, line }) => (ruleId === 'heading-spelling' ? [] : `${ruleId} ${line}`));
    expect(summary(text.replace(/^## (.+)$/gm, `## ${decorated}`))).toEqual(summary(text));
  });
  fc.assert(property, seeded(300));
});
