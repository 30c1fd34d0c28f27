import { surplus } from '../../base/groups.ts';
import { lintWith } from '../../engine/lint.ts';
import { spanOf } from '../../markdown/entries.ts';
import type { LintComment, Markdown } from '../../markdown/markdown.ts';
import type { Note } from '../../project/note.ts';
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
