import { counted, listed, quote } from '../../base/text.ts';
import { openItems } from '../../claims/steps.ts';
import type { Role } from '../../generated/annotations.ts';
import { Markdown } from '../../markdown/markdown.ts';
import { type DocumentData, exportData, linesLeftOut, stringsIn } from '../../read/data.ts';
import { Document } from '../../read/document.ts';
import type { Part } from '../../read/parts.ts';
import { placesIn, pointerTo } from '../../read/presentation.ts';
import type { Format } from '../../schema/format.ts';
import type { Shape } from '../../schema/shape.ts';
import { labelMasks } from '../../secrets/redact.ts';
import { NOTHING_MASKED } from '../../write/write-document.ts';
import { excerpt, excerptsOf, nameOfFile, outsideName } from '../excerpts.ts';
import type { Earlier } from './earlier.ts';

/** What outlasts a task. */
const LASTING: Role[] = ['notes', 'environment', 'core-rule', 'lesson', 'task-entry'];
/** What is live until it is ticked or struck out. */
const OPEN: Role[] = ['in-progress', 'planned', 'unverified', 'blocked', 'open-question', 'next-action'];
/** What holds while the task does. Results of checks and the state of git do not, and are found out afresh. */
const OF_THE_TASK: Role[] = [
  'task',
  'issue',
  'done-when',
  'acceptance',
  'step',
  'decision',
  'constraint',
  'ruled-out',
  'resume-prompt',
];

/** Which values of an earlier note a draft takes over. */
export class Carrying {
  constructor(readonly isNewTask: boolean) {}

  /** A field with no role goes with its section, or with that section's own text, as deliverables do with a goal. */
  takes(shape: Shape): boolean {
    const { role, parent } = shape;
    if (role) return (this.isNewTask ? LASTING : [...LASTING, ...OPEN, ...OF_THE_TASK]).includes(role);
    if (!parent?.parent) return false;
    return parent.text?.role && !parent.role ? this.takes(parent.text) : this.takes(parent);
  }

  /** What stands around the values: front matter, the introduction, and what belongs to a part that is taken over. */
  extras(format: Format, old: DocumentData): DocumentData {
    const places = [format.root, ...format.sections].flatMap((holder) =>
      holder.properties.flatMap((shape) => {
        const [above, at] = holder.parent ? [old[holder.key], pointerTo('', holder.key)] : [old, ''];
        const isThere = shape.role === 'notes' || !isEmpty((above as DocumentData | undefined)?.[shape.key]);
        if (!isThere || !this.takes(shape)) return [];
        // Beside a section's own text, loose paragraphs are about that text.
        return holder.parent && shape.from === 'text' ? [at] : [pointerTo(at, shape.key)];
      }),
    );
    const isInside = ({ at }: { at?: string }): boolean => places.some((place) => `${at}/`.startsWith(`${place}/`));
    const isIntroduction = ({ at }: { at?: string }): boolean => !at && !this.isNewTask;
    return {
      $frontMatter: this.isNewTask ? undefined : old.$frontMatter,
      $frontMatterFields: old.$frontMatterFields,
      $other: old.$other?.filter((it) => isInside(it) || isIntroduction(it)),
      $remarks: old.$remarks?.filter(isInside),
      $checkboxes: old.$checkboxes?.filter(isInside),
      $notes: old.$notes,
    };
  }

  /** The parts that a draft in the format leaves behind, although they are neither results nor facts that it renews. */
  leftIn(old: Document, format: Format): Part[] {
    const isLeft = ({ shape, text, saysNone }: Part): boolean => {
      if (!text || saysNone || (shape.kind === 'object' && !shape.role) || shape.schema.default !== undefined)
        return false;
      if (!this.takes(shape)) return !shape.role && !shape.parent?.role && !this.isNewTask;
      return old.format !== format && shape.role !== 'notes' && !(shape.role && format.withRole(shape.role));
    };
    return placesIn(old.root)
      .filter(({ part, at }) => at.split('/').length <= 3 && !part.parent!.shape.items && isLeft(part))
      .map(({ part }) => part);
  }
}

/** The note without the items that are done. They are cut from its text, so that all else keeps its place in the data. */
export function withoutDone(markdown: Markdown, format: Format): Markdown {
  const document = new Document(markdown, format);
  const { source } = markdown;
  const lines: (string | undefined)[] = source.text.split('\n');
  for (const role of OPEN) {
    const open = new Set(openItems(document, role).map(({ anchor }) => anchor));
    for (const { anchor, span, parent } of document.withRole(role).filter((it) => !open.has(it.anchor))) {
      const before = source.slice({ start: source.lineAt(anchor.start).start, end: anchor.start });
      const isOwnLine = parent?.shape.items && !/\p{L}{2}/u.test(before);
      if (isOwnLine) lines.fill(undefined, source.lineOf(anchor) - 1, source.point(span.end).line);
    }
  }
  const kept = lines.filter((line) => line !== undefined);
  return kept.length === lines.length ? markdown : new Markdown(kept.join('\n'), NOTHING_MASKED);
}

/** What a file of another format has for the shape's role, read as if it stood in the shape's place. */
export function valueFrom(other: Document, shape: Shape, format: Format): unknown {
  const texts = shape.role && shape.role !== 'notes' ? other.withRole(shape.role).map(({ text }) => text) : [];
  if (texts.length === 0) return undefined;
  const items = texts.map((text) => `- ${text.replaceAll('\n', '\n  ')}`);
  if (shape.kind !== 'array') {
    const text = labelMasks(texts.length > 1 ? items.join('\n') : texts[0]!);
    return shape.kind === 'scalar' ? text : shape.text && { [shape.text.key]: text };
  }
  const section = shape.from === 'section' ? shape : shape.parent!;
  if (!format.sections.includes(section)) return undefined;
  const names = [...new Set([section, shape])].map(
    (it, index) => `##${'#'.repeat(index)} ${it.nameIn(format.language)}`,
  );
  const markdown = new Markdown(['# Draft', ...names, ...items].join('\n'), NOTHING_MASKED);
  const data = exportData(new Document(markdown, format))[section.key];
  return section === shape ? data : (data as DocumentData | undefined)?.[shape.key];
}

export function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'object' && Object.keys(value).length === 0);
}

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
  const show = (name: string): string => quote(excerpt(name) || outsideName(name));
  const few = (names: string[]): string => names.slice(0, MOST_NAMED).map(show).join(', ');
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
