import { addTo } from '../base/groups.ts';
import type { Extras } from '../generated/extras.ts';
import { words, wordsIn } from '../language/languages.ts';
import { isPlaceholder } from '../read/placeholders.ts';
import { readNone } from '../read/scalars.ts';
import { isOpenName } from '../schema/names.ts';
import type { Shape } from '../schema/shape.ts';
import { asCell, asCode, asLine, asLines, escapeFirst, Guard, opensBlock } from './escape.ts';

type Remark = NonNullable<Extras['$remarks']>[number];

const PLAIN_TOKEN = /^(?!.*__)[a-z\d#][\w./#:@+=?&-]*[a-z\d]$/i;

/** Spells single values and names, each under the guard that its place has been given. */
export class ValueWriter {
  readonly language: string;
  /** The remarks that have not been written yet. */
  readonly remarks: Map<string, Remark>;
  readonly #guards: Map<string, number>;
  readonly #boxes = new Map<string, boolean[]>();

  constructor(language: string, remarks: Remark[], guards: Map<string, number>, boxes: Extras['$checkboxes'] = []) {
    this.language = language;
    this.remarks = new Map(remarks.map((remark) => [remark.at ?? '', { ...remark }]));
    this.#guards = guards;
    for (const { at, text, checked = false } of boxes) addTo(this.#boxes, JSON.stringify([at, text]), checked);
  }

  guardAt(at: string): number {
    return this.#guards.get(at) ?? Guard.structure;
  }

  /** The highest guard at the place or below it. */
  guardWithin(at: string): number {
    const guards = [...this.#guards].filter(([place]) => `${place}/`.startsWith(`${at}/`));
    return guards.reduce<number>((highest, [, guard]) => Math.max(highest, guard), Guard.structure);
  }

  /** The checkbox of a field or, with `text`, of a list's next item with that text. */
  takeBox(at: string, text?: string): boolean | undefined {
    return this.#boxes.get(JSON.stringify([at, text]))?.shift();
  }

  /** A heading or a label, without its marks. */
  name(name: string, at: string): string {
    const remark = this.#takeRemark(at, 'name');
    // For a name with a slot, the remark is the whole heading.
    return remark && isOpenName(name) ? remark.trim() : name + remark;
  }

  none(at: string): string {
    const word = wordsIn(this.language, 'reading.none')[0] ?? words('reading.none').all[0]!;
    const remark = this.#takeRemark(at, 'value');
    // A remark that is a sentence of its own was set off by a full stop.
    return readNone(word + remark) === undefined ? `${word}.${remark}` : word + remark;
  }

  /** The lines of a value that follows a label or a heading, and so may open with a list or code. */
  lines(shape: Shape, value: unknown, at: string, shallowest?: number): string[] {
    if (isNone(value)) return [this.none(at)];
    const isProse = typeof value === 'string' && !shape.isFixed && this.guardAt(at) === Guard.structure;
    return isProse ? asLines(value, shallowest) : [this.#line(shape, value, at, asLine)];
  }

  /** The lines of a value that follows a bullet. */
  itemLines(shape: Shape, value: unknown, at: string): string[] {
    const [first = '', ...rest] = this.lines(shape, value, at);
    if (!opensBlock(first)) return [first, ...rest];
    return /^(?:```|~~~)/.test(first) ? [first, ...rest] : [escapeFirst(first), ...rest];
  }

  cell(shape: Shape, value: unknown, at: string): string {
    if (value === undefined && !this.remarks.has(at)) return '';
    return isNone(value) ? this.none(at) : this.#line(shape, value, at, asCell);
  }

  #line(shape: Shape, value: unknown, at: string, escape: typeof asLine): string {
    const text = this.#spelling(shape, String(value));
    const remark = this.#takeRemark(at, 'value', escape);
    const isToken = shape.schema['x-token'] && !isPlaceholder(text) && readNone(text) === undefined;
    if (isToken && !PLAIN_TOKEN.test(text)) {
      return (escape === asCell ? asCode(text).replaceAll('|', '\\|') : asCode(text)) + remark;
    }
    const cues = shape.parent?.properties.flatMap((sibling) => sibling.cue ?? []);
    return escape(text, this.guardAt(at), cues) + remark;
  }

  #spelling({ schema }: Shape, value: string): string {
    const spellings = schema['x-literal'] ? undefined : schema['x-values'];
    return (spellings && Object.hasOwn(spellings, value) && spellings[value]![this.language]?.[0]) || value;
  }

  #takeRemark(at: string, kind: 'name' | 'value', escape = asLine): string {
    const remark = this.remarks.get(at);
    const text = remark?.[kind];
    if (!text) return '';
    delete remark[kind];
    if (!remark.name && !remark.value) this.remarks.delete(at);
    // The space keeps a dash that opens the remark from being escaped as a bullet.
    return /^[（，,；;。]/.test(text) ? escape(text) : escape(` ${text}`);
  }
}

export function isNone(value: unknown): boolean {
  return value === null || value === undefined || (Array.isArray(value) && value.length === 0);
}
