import { counted, listed, quote } from '../../base/text.ts';
import { type DocumentData, exportData, stringsIn } from '../../read/data.ts';
import { Document } from '../../read/document.ts';
import type { Format } from '../../schema/format.ts';
import { excerpt, excerptsOf, nameOfFile, outsideName } from '../excerpts.ts';
import { linesLeftOut } from '../left-out.ts';
import type { Carrying } from './carried.ts';
import type { Earlier } from './earlier.ts';

const MOST_NAMED = 10;

/** What the earlier note has and the draft does not, other than results and facts that are renewed. */
export function describeLeft(
  earlier: Earlier,
  old: Document,
  { text: written, data }: { text: string; data: DocumentData },
  carrying: Carrying,
  format: Format,
): string[] {
  const { $sections = [], $other = [], $frontMatter } = exportData(old);
  const kept = [written, ...stringsIn(data)].join('\n');
  const few = (names: string[]): string =>
    names
      .slice(0, MOST_NAMED)
      .map((it) => excerpt(it) || outsideName(it))
      .map(quote)
      .join(', ');
  // A file that is not known as the draft's format may have its sections all the same.
  const isTaken = (heading: string): boolean => {
    const shape = old.format === format ? undefined : format.root.findSection(heading)?.shape;
    return shape !== undefined && carrying.takes(shape.text ?? shape);
  };
  const headings = $sections.flatMap(({ heading = '' }) => (isTaken(heading) ? [] : heading));
  const fields = carrying.leftIn(old, format).map(({ shape }) => shape.nameIn(old.language));
  const texts = $other.flatMap(({ text = '' }) => (kept.includes(text) || !/\p{L}/u.test(text) ? [] : text));
  const whole = new Document(earlier.markdown, old.format);
  const lines = carrying.isNewTask ? [] : linesLeftOut(whole, exportData(whole));
  const left = [
    headings.length > 0 && `${counted(headings.length, 'further section')} (${few(headings)})`,
    fields.length > 0 && few(fields),
    texts.length > 0 && `${counted(texts.length, 'passage')} (${few(texts)})`,
    lines.length > 0 && `words on ${counted(lines.length, 'line')} (${lines.slice(0, MOST_NAMED).join(', ')})`,
    $frontMatter !== undefined && data.$frontMatter === undefined && 'the front matter',
  ].filter((it) => it !== false);
  const name = nameOfFile(earlier.note);
  const failed = carrying.isNewTask ? [] : excerptsOf(old, 'failed');
  return [
    left.length > 0 && `the draft lacks ${listed(left, 'and')} of ${name}. Copy what should stay`,
    failed.length > 0 && `${name} lists as failing ${few(failed)}. Results are not carried over, so check again`,
  ].filter((it) => it !== false);
}
