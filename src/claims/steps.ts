// Which of a note's items are still to do.
import { coverOf, matchesOf, type Span } from '../base/text.ts';
import type { Role } from '../generated/annotations.ts';
import { words } from '../language/languages.ts';
import { saysDone, TICK } from '../markdown/sentences.ts';
import { type Document, ownText } from '../read/document.ts';
import type { Part } from '../read/parts.ts';
import type { Prose } from './prose.ts';

export const STEP_ROLES: Role[] = ['next-action', 'step', 'planned'];
const TICKED_BOX = /\[[xX]\][ \t]+$/;
const OPEN_BOX = /(?<=\n[ \t]*(?:[-*+]|\d+[.)]) \[ \] ).+/g;
/** A sentence's label, and the remark that ends it. */
const LABEL_OR_REMARK = /^[^:：]*[:：]|[(（—–-][^(（—–-]*$/g;

/** The parts with the role that are not done. A phase gives its own steps, and a done item the open boxes under it. */
export function openItems(document: Document, role: Role, within?: Part): Part[] {
  return document.withRole(role, within).flatMap((part) => {
    const [status] = document.withRole('status', part).filter((it) => it === part || !isInList(it, part));
    const isPhase = part.shape.properties.some((it) => it.role === role);
    // Plans often leave the boxes of a phase as they are when its status is set to done.
    if (isDone(document, part, status)) return isPhase && status ? [] : openBoxesIn(document, part);
    if (!isPhase) return part;
    const steps = part.children.flatMap((it) => (it.shape.role === role ? openItems(document, role, it) : []));
    // With neither an open step nor a status, nothing says that it is still to do.
    return steps.length > 0 || !status ? steps : part;
  });
}

/** Makes a test of whether a place is surely in work that is still to do. */
export function openStepTest(prose: Prose): (span: Span) => boolean {
  const { document, markdown } = prose;
  const isInStep = coverOf(STEP_ROLES.flatMap((role) => openItems(document, role).map(({ span }) => span)));
  const mayBeDone = (text: string): boolean =>
    TICK.test(text) || (words('freeform.settled').isIn(text) && !words('claims.denied').isIn(text));
  return (span) => {
    const { block, sentence, leads, isOpenBox, isTicked, isStruck } = prose.at(span);
    if (isTicked || isStruck || TICK.test(markdown.slice(block))) return false;
    if (mayBeDone(sentence.match(LABEL_OR_REMARK)?.join() ?? '')) return false;
    if (isOpenBox || isInStep(span.start)) return true;
    return document.isFreeProse && words('making.ahead').isIn(leads) && !mayBeDone(leads);
  };
}

function isDone({ markdown }: Document, part: Part, status: Part | undefined): boolean {
  const { start } = part.anchor;
  if (TICKED_BOX.test(markdown.text.slice(Math.max(start - 8, 0), start))) return true;
  if (status && ['done', status.shape.schema['x-checkbox']?.checked].includes(ownText(status))) return true;
  // A dead end or a constraint is taken back by striking it out, whatever reason follows. No other mark ends one.
  if ([part, part.parent].some((it) => it?.shape.role === 'ruled-out' || it?.shape.role === 'constraint'))
    return /^\**~~/.test(part.text);
  // A list that is one value is not done with one of its items.
  const [own = '', ...others] = ownText(part).split(/\n[\s|]*(?:[-*+]|\d+[.)]) /);
  return (others.length === 0 || part.parent?.shape.kind === 'array') && saysDone(own.trim());
}

function openBoxesIn({ markdown }: Document, part: Part): Part[] {
  return matchesOf(OPEN_BOX, markdown.slice(part.span)).map(({ 0: text, index }) => {
    const start = part.span.start + index;
    return { ...part, text, value: text, span: { start, end: start + text.length }, children: [] };
  });
}

function isInList({ parent }: Part, top: Part): boolean {
  return parent !== undefined && parent !== top && (parent.shape.kind === 'array' || isInList(parent, top));
}

export function stepsWith(status: string, list: Document | undefined): Part[] {
  return list?.withRole('step').filter((step) => list.textOf('status', step) === status) ?? [];
}
