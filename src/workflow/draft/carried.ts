import { openItems } from '../../claims/steps.ts';
import type { Role } from '../../generated/annotations.ts';
import { Markdown } from '../../markdown/markdown.ts';
import { type DocumentData, exportData } from '../../read/data.ts';
import { Document } from '../../read/document.ts';
import type { Part } from '../../read/parts.ts';
import { placesIn, pointerTo } from '../../read/presentation.ts';
import type { Format } from '../../schema/format.ts';
import type { Shape } from '../../schema/shape.ts';
import { labelMasks } from '../../secrets/redact.ts';
import { NOTHING_MASKED } from '../../write/write-document.ts';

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
  readonly isNewTask: boolean;
  readonly #roles: Role[];

  constructor(isNewTask: boolean) {
    this.isNewTask = isNewTask;
    this.#roles = isNewTask ? LASTING : [...LASTING, ...OPEN, ...OF_THE_TASK];
  }

  /** A field with no role goes with its section, or with that section's own text, as deliverables do with a goal. */
  takes(shape: Shape): boolean {
    const { role, parent } = shape;
    if (role) return this.#roles.includes(role);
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
