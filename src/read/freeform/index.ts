// The reader of a note that follows no template: it finds each part wherever and however its author put it.
import { once } from '../../base/memo.ts';
import { hasAny, words } from '../../language/languages.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import type { Format } from '../../schema/format.ts';
import type { Shape } from '../../schema/shape.ts';
import { type Part, readPart } from '../parts.ts';
import { isPlaceholder } from '../placeholders.ts';
import { Reading } from '../reading.ts';
import { findFields } from './fields.ts';
import { earlierEntries } from './log.ts';
import { Mentions } from './mentions.ts';
import { layOutFreely, SectionFinder } from './sections.ts';
import { mayHideNextStep } from './sentences.ts';

/** A value that stands alone, or is set off from its remark. */
const SET_OFF = /^(?:$|[(（,，;；。、·|@→]|[-–—]\s)/;
/** A second value follows, as in "`main` (stable), `dev` (work)". */
const ANOTHER = /^(?:[(（][^()（）]*[)）])? ?(?:[,/、，+&]|and|or) ?`/;

export class FreeformReading extends Reading {
  override readonly isFreeProse = true;
  readonly #earlier = once(() => earlierEntries(this.markdown, this.layout.title));

  constructor(markdown: Markdown, format: Format) {
    const mentions = new Mentions(markdown, format.root);
    super(markdown, format, layOutFreely(mentions, markdown, format));
    const { root, layout } = this;
    const finder = new SectionFinder(mentions, layout, root, markdown);
    for (const shape of format.sections) {
      const index = root.children.findIndex((part) => part.shape === shape);
      // Only the sections that tell of the work are read more closely than a form's.
      const part = index < 0 || shape.role ? finder.read(shape) : undefined;
      if (part && index >= 0) root.children[index] = part;
      else if (part) this.#addStray(part);
    }
    const wanted = root.shape.properties.filter((shape) => !root.children.some((part) => part.shape === shape));
    for (const [shape, occurrences] of findFields(wanted, root.shape, layout, markdown)) {
      this.#addStray(readPart(shape, occurrences, root, markdown.text));
    }
    root.children.forEach(relax);
  }

  override isInEarlierEntry(offset: number): boolean {
    return this.#earlier()[offset] === 1;
  }

  override mayHide({ role }: Shape): boolean {
    return role === 'next-action' && mayHideNextStep(this.markdown);
  }

  #addStray(part: Part): void {
    // `Branch: fix/<issue>` in the body of a note states a convention.
    if (!part.placeholder || isPlaceholder(part.text)) this.root.children.push(part);
  }
}

/** Its author promised no form, so what a form would call a fault only makes a value less sure. */
function relax(part: Part): void {
  part.isExcused = part.shape.isDate || part.value === undefined;
  part.isDoubtful = part.conflict !== undefined || isOtherThanItSeems(part);
  part.conflict = undefined;
  part.children.forEach(relax);
}

function isOtherThanItSeems({ shape: { role }, value, text, valueRemark: remark = '' }: Part): boolean {
  if (typeof value !== 'string') return false;
  // Digits alone are more likely a date than a commit.
  if (role !== 'branch') return role === 'commit' && /^\d{8,14}$/.test(value);
  const name = value.replace(/^refs\/heads\//, '');
  const isName = /^[`*]/.test(text) || /\w[/_-]\w/.test(name) || (SET_OFF.test(remark) && /^[\w.]+$/.test(name));
  const isPast =
    words('mentions.pastBranch').isIn(remark) && !hasAny(remark, 'claims.denied', 'claims.supposed', 'claims.general');
  return !isName || ANOTHER.test(remark) || isPast;
}
