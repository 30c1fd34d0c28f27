// Slots that are known by their square brackets and their place, with no template to compare them with.
import type { Span } from '../base/text.ts';
import { words } from '../language/languages.ts';
import { type Entry, trimmed } from '../markdown/entries.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { MASK } from '../secrets/redact.ts';
import { namesEntry } from './freeform/log.ts';
import { isPlaceholder } from './placeholders.ts';
import type { Layout } from './sections.ts';
import { afterLabel } from './template-text.ts';

const LONGEST_LINE = 500;
const FEWEST_WORDS = 3;
/** Not a link, an index, a footnote or an alert. */
const BRACKETS = /(?<![\w\]![])\\?\[(?![\^!])([^[\]]+?)\\?\](?![([\]])/g;
const LETTER = /[a-z\u00c0-\u1fff\u3040-\ud7ff]/i;
/** Quoted values, numbers, code, or single words between commas. */
const DATA = /^["'`{\d\u2000-\u2bff]|[=`]|^(?:\S+, ?)+\S+$/;
/** As in `[X] of [Y]`, or the form of a date. */
const OPENING_SLOT = /^(?:\[[A-Z]\](?: of |\/)(?:\[[A-Z]\]|\d+)|\d+(?: of |\/)\[[A-Z]\]|\[YYYY[^\]]*\])/;

/**
 * The requests in square brackets that stand for a whole line, value, cell or title. With no template behind the note,
 * one alone may be its writer's aside, so it counts only as all that a section says.
 */
export function findBracketSlots(
  markdown: Markdown,
  { title, preamble, sections }: Layout,
  hasTemplate: boolean,
): Span[] {
  const { text } = markdown;
  const defined = new Set(markdown.links.map((it) => it.type === 'definition' && it.identifier));
  const isRequest = (inner: string): boolean => {
    if (DATA.test(inner) || inner.includes(MASK) || namesEntry(inner) || defined.has(inner.toLowerCase())) return false;
    // Two characters make a word of Chinese or Japanese.
    const count = inner.match(/[a-z\u00c0-\u1fff\uac00-\ud7ff][^\s|]*|[\u3040-\u9fff]{2}/gi)?.length ?? 0;
    return count >= FEWEST_WORDS || (!/[./\\]/.test(inner) && words('reading.slotNouns').ends(inner));
  };

  const slotIn = ({ start, end }: Span, isValue: boolean): Span | undefined => {
    const written = text.slice(start, end);
    const opening = isValue ? OPENING_SLOT.exec(written)?.[0] : undefined;
    if (opening) return { start, end: start + opening.length };
    // A value may go on after a dash, as in "Task 1: [name] - Done".
    const own = isValue ? written.replace(/(?<=^\[[^[\]]+\]) [-–—] .*/, '') : written;
    if (LETTER.test(own.replace(BRACKETS, ''))) return undefined;
    const found = [...own.matchAll(BRACKETS)].find((it) => isRequest(it[1]!) && !markdown.isVerbatim(start + it.index));
    return found && { start, end: start + own.length };
  };

  const spans: Span[] = [];
  const visit = (entries: Entry[], isValue: boolean): void => {
    for (const [index, entry] of entries.entries()) {
      if (!markdown.slice(entry).includes('[')) continue;
      if (entry.kind !== 'line') visit(entry.children, entry.kind === 'labelled');
      else if (entry.end - entry.start <= LONGEST_LINE) {
        // A request may be wrapped onto a second line.
        const isWrapped = entries[index + 1]?.continues && !markdown.slice(entry).includes(']');
        const line = trimmed(text, { start: entry.start, end: isWrapped ? entries[index + 1]!.end : entry.end });
        const slot = slotIn(line, isValue) ?? slotIn(afterLabel(text, line), true);
        if (slot) spans.push(slot);
      }
    }
  };
  const name = title?.children.slice(0, 1) ?? [];
  const below = sections.flatMap(({ heading, content }) => [heading.children[0]!, ...content]);
  visit([...(markdown.frontMatter?.entries ?? []), ...name, ...preamble, ...below], false);
  const fillsSection = ({ start, end }: Span): boolean =>
    sections.some(
      ({ content: [only, other] }) => only && !other && only.end === end && !LETTER.test(text.slice(only.start, start)),
    );
  if (!hasTemplate && spans.length === 1 && !fillsSection(spans[0]!)) spans.pop();
  // A title may be a slot in any brackets.
  for (const line of name) if (isPlaceholder(markdown.slice(line))) spans.push({ start: line.start, end: line.end });
  return spans;
}
