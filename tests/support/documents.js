import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { MARKDOWN_PIECES, NOTES_END, NOTES_START, textOf } from './arbitraries.js';
import { readExample } from './examples.js';
import { packageRoot } from './project.js';

export const SAMPLES = [
  ['continue', 'save-progress/CONTINUE.md'],
  ['continue', 'save-progress-zh/CONTINUE.md'],
  ['continue', 'save-progress-ja/CONTINUE.md'],
  ['handoff', 'handoff-bridge/HANDOFF.md'],
  ['todolist', 'handoff-bridge/todolist.md'],
  ['know-how', 'skill-memory/changelog-writer-know-how.md'],
  ['task', 'skill-memory/docs/tasks/release-3.md'],
  ['memory-guard', 'skill-memory/.claude/rules/memory-guard.md'],
  ['freeform', 'freeform/HANDOFF.md'],
].map(([schema, file]) => ({ schema, file, text: readExample(file) }));

const noise = textOf([...MARKDOWN_PIECES, NOTES_START, NOTES_END, '[TODO: x]', 'TBD', '`src/gone.js`', '\n---\n'], 8);
const place = fc.nat(999);
const splice = (lines, at, count, ...added) => lines.toSpliced(at % (lines.length || 1), count, ...added);
const lineAt = (lines, at) => lines[at % lines.length] ?? '';
const changed = (change) => (at) => (lines) => splice(lines, at, 1, change(lineAt(lines, at)));
const headingChanged = (change) => (at) => (lines) => {
  const headings = lines.flatMap((line, index) => (line.startsWith('## ') ? index : []));
  return changed(change)(headings[at % headings.length] ?? 0)(lines);
};

/** Moves a heading and what stands under it to the top or the end. */
const sectionMoved = (at) => (lines) => {
  const sections = lines.join('\n').split(/^(?=## )/m);
  const [moved] = sections.splice(at % sections.length, 1);
  return (at % 2 ? [...sections, moved] : sections.toSpliced(1, 0, moved)).join('').split('\n');
};

const slip = fc.oneof(
  place.map((at) => (lines) => splice(lines, at, 1)),
  fc.tuple(place, place).map(
    ([from, to]) =>
      (lines) =>
        splice(lines, to, 0, lineAt(lines, from)),
  ),
  place.map(sectionMoved),
  place.map(changed((line) => line.replace(/([:：]).*/, '$1 TBD'))),
  place.map(headingChanged((line) => line.slice(0, -1))),
  place.map(headingChanged((line) => `#${line.toUpperCase()}`)),
);
const garble = fc.oneof(
  fc.tuple(place, noise).map(
    ([at, text]) =>
      (lines) =>
        splice(lines, at, 0, text),
  ),
  fc.tuple(place, noise).map(([at, text]) => changed((line) => line.slice(0, at % 30) + text)(at)),
);

function edited(edit) {
  return fc.tuple(fc.constantFrom(...SAMPLES), fc.array(edit, { maxLength: 5 })).map(([{ schema, text }, edits]) => ({
    schema,
    text: edits.reduce((lines, apply) => apply(lines), text.split('\n')).join('\n'),
  }));
}

/** An example with a few of the mistakes that writers make. */
export const faultyDocument = edited(slip);
/** The same with stray Markdown too, or nothing but that. */
export const anyDocument = fc.oneof(
  { arbitrary: edited(fc.oneof(slip, garble)), weight: 4 },
  fc.record({ schema: fc.constantFrom(...SAMPLES.map(({ schema }) => schema)), text: textOf(MARKDOWN_PIECES, 60) }),
);

/** Other people's handoffs, from REAL_FILES or the folder beside the project. There may be none. */
export function realFiles() {
  const folder = process.env.REAL_FILES ?? path.join(packageRoot, '../shared/corpus/files');
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [];
  return names.filter((name) => name.endsWith('.md')).map((name) => path.join(folder, name));
}
