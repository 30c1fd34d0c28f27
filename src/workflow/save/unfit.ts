// Candidates that pass the rules, but are a blank form, or what a failed model call or a shell made of a note.
import { surplus } from '../../base/groups.ts';
import { matchesOf, quote } from '../../base/text.ts';
import { lintWith } from '../../engine/run-rule.ts';
import { linesOf } from '../../markdown/compare-notes.ts';
import { spanOf } from '../../markdown/entries.ts';
import type { LintComment, Markdown } from '../../markdown/markdown.ts';
import type { Note } from '../../project/note.ts';
import type { Document } from '../../read/document.ts';
import { rulesOf } from '../lint.ts';

/** The rules that tell a note from a blank form. */
const OF_CONTENT = ['no-placeholders', 'required-sections', 'required-fields', 'no-empty-sections'];
/** In one save. More is a form that was not filled in. */
const MOST_EXCUSED = 3;

/**
 * The rules whose errors lint comments hide in the result, and which the target does not break already. A
 * comment may excuse a line or a passage, but not let a blank form replace a note.
 */
export function silencedGaps(result: Note, target: Note): string[] {
  const gaps = gapsIn(result);
  if (gaps.length === 0) return [];
  if (!target.markdown?.source.text.trim()) return gaps.includes('no-placeholders') ? ['no-placeholders'] : [];
  const known = gapsIn(target.in(result.format));
  // A file that shows one mark on purpose has not thereby agreed to more.
  return [...new Set(surplus(gaps, (id) => id, known))];
}

/** A rule's id for each error that it finds once the wide comments, or a great many narrow ones, are out of force. */
function gapsIn(note: Note): string[] {
  const { markdown } = note.document;
  const all = gapsWithout(markdown.lintComments, note);
  if (all.length === 0 || all.length > MOST_EXCUSED) return all;
  const wide = markdown.lintComments.filter((comment) => isWide(comment, markdown));
  return gapsWithout(wide, note);
}

function gapsWithout(dropped: LintComment[], note: Note): string[] {
  if (dropped.length === 0) return [];
  const twin = note.withContent(note.document.markdown.source.raw);
  const comments = twin.markdown!.lintComments;
  const starts = new Set(dropped.map(({ node }) => spanOf(node).start));
  comments.splice(0, comments.length, ...comments.filter(({ node }) => !starts.has(spanOf(node).start)));
  return lintWith(rulesOf(note.project), twin, ({ meta }) => OF_CONTENT.includes(meta.id))
    .filter(({ severity }) => severity === 'error')
    .map(({ ruleId }) => ruleId);
}

/** Whether it disables rules and is not taken back before the next heading. */
function isWide({ node }: LintComment, { lintComments, headings }: Markdown): boolean {
  if (!/lint\s+disable/.test(node.value)) return false;
  const { start } = spanOf(node);
  const end = lintComments.find((it) => spanOf(it.node).start > start && /lint\s+enable/.test(it.node.value));
  return !end || headings.some((heading) => heading.start > start && heading.start < spanOf(end.node).start);
}

const LOST_LETTERS = /\ufffd+|\?{3,}/g;

/** Why the candidate must not replace the old note, if it is such a one. */
export function describeWreck(candidate: Document, old: Markdown): string | undefined {
  const { text, headings, tree } = candidate.markdown;
  const lostIn = (it: string): number => matchesOf(LOST_LETTERS, it).length;
  if (lostIn(text) > lostIn(old.text) + 1 || isFlattened(text, old.text)) {
    return 'The candidate has question marks in place of letters, as a pipe in PowerShell 5 leaves them. Write it to a UTF-8 file, and save that';
  }
  const hasOutline = headings.length > 0 || tree.children.some(({ type }) => type === 'list' || type === 'table');
  const hasStep = candidate.withRole('next-action').length > 0;
  if (hasOutline || hasStep || (old.headings.length === 0 && text.length * 2 > old.text.length)) return undefined;
  return `The candidate has no heading, list or next step, so it may be a model's error and no note: ${quote(text)}. If it is one, give it a heading`;
}

/** Whether the text is all ASCII, and has a line of the old one with `?` for whatever was not. */
function isFlattened(text: string, old: string): boolean {
  const beyondAscii = /[^\0-\x7f]/;
  if (!text.includes('?') || beyondAscii.test(text)) return false;
  const flat = (line: string): string => line.replace(/(?:\?|[^\0-\x7f])+/g, '?');
  const lines = new Set(linesOf(text).map(flat));
  return linesOf(old).some((line) => beyondAscii.test(line) && lines.has(flat(line)));
}
