// How values are presented, which the data does not say: their checkboxes, their lines of front matter, and their place.
import type { Extras } from '../generated/extras.ts';
import type { Document } from './document.ts';
import type { Part } from './parts.ts';

const BOX_BEFORE = /(?:[-*+]|\d[.)])[ \t]+\[([ xX])\][ \t]+$/;

export function pointerTo(parent: string, key: string | number): string {
  return `${parent}/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

/** Every part below this one, outermost first, with its place in the data. */
export function placesIn(part: Part, at = ''): { part: Part; at: string }[] {
  return part.children.flatMap((child, index) => {
    const place = pointerTo(at, part.shape.items ? index : child.shape.key);
    return [{ part: child, at: place }, ...placesIn(child, place)];
  });
}

/** An item is known by its text and not by its number, so that a tick stays with it when the list is edited. */
export function textOfItem(item: unknown, textKey?: string): string {
  if (typeof item !== 'object' || item === null) return String(item);
  return String((item as Record<string, unknown>)[textKey ?? ''] ?? Object.values(item)[0]);
}

export function checkboxesOf({ root, markdown }: Document): NonNullable<Extras['$checkboxes']> {
  const seen = new Set<number>();
  return placesIn(root).flatMap(({ part, at }) => {
    const { start } = part.anchor;
    const box = BOX_BEFORE.exec(markdown.slice({ start: Math.max(start - 16, 0), end: start }))?.[1];
    const isItem = part.parent!.shape.kind === 'array';
    if (box === undefined || seen.has(start) || !(isItem || part.shape.from === 'field')) return [];
    seen.add(start);
    const checked = box !== ' ';
    if (!isItem) return { at, checked };
    return { at: at.slice(0, at.lastIndexOf('/')), text: textOfItem(part.value, part.shape.text?.key), checked };
  });
}

/** The keys of the values that have no heading of their own, or no line above the sections. */
export function keysInText({ root, layout, isFreeProse }: Document): string[] {
  const firstSection = layout.sections[0]?.heading.start ?? Infinity;
  const isInText = ({ shape, anchor }: Part): boolean =>
    shape.from === 'section' ? !layout.sections.some((it) => it.shape === shape) : anchor.start > firstSection;
  return isFreeProse ? root.children.filter(isInText).map(({ shape }) => shape.key) : [];
}

/** The front matter, line for line: the lines of each field, and all the others. */
export function frontMatterOf({ root, markdown }: Document): Pick<Extras, '$frontMatter' | '$frontMatterFields'> {
  const { frontMatter, source } = markdown;
  if (!frontMatter) return {};
  const [first] = frontMatter.entries;
  const indent = new RegExp(`^ {0,${first ? source.point(first.start).column - 1 : 0}}`);
  const lines = source
    .slice(frontMatter.span)
    .split('\n')
    .map((line) => line.replace(indent, ''));
  const fields = placesIn(root).filter(({ part }) => part.shape.from === 'field');
  const others: string[] = [];
  const $frontMatterFields: NonNullable<Extras['$frontMatterFields']> = [];
  let next = 1;
  const keepUpTo = (end: number): void => {
    for (const line of lines.slice(next, end)) if (others.length > 0 || line.trim()) others.push(line);
  };
  for (const { start, end } of frontMatter.entries) {
    const at = fields.find(({ part }) => part.anchor.start === start)?.at;
    if (at === undefined) continue;
    const [from, to] = [source.point(start).line - 1, source.point(end).line];
    keepUpTo(from);
    $frontMatterFields.push({ at, yaml: lines.slice(from, to).join('\n'), after: others.length || undefined });
    next = to;
  }
  keepUpTo(lines.length - 1);
  return {
    $frontMatter: others.join('\n').trimEnd() || undefined,
    $frontMatterFields: $frontMatterFields.length > 0 ? $frontMatterFields : undefined,
  };
}
