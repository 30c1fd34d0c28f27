// What a heading, a label or a status says about the text that it stands with.
import { oncePerObject } from '../../base/memo.ts';
import { inAnyLanguage } from '../../base/text.ts';
import { words } from '../../language/languages.ts';
import { WordList } from '../../language/words.ts';
import { replaceCode } from '../../markdown/code.ts';
import { keyOf } from '../../schema/names.ts';
import type { NameMatch, Shape } from '../../schema/shape.ts';
import type { Block } from './blocks.ts';
import type { Role } from '../../generated/annotations.ts';
import { segmentsOf } from '../../markdown/sentences.ts';

/** How plainly a name means its section. The lowest wins. */
export const Rank = { foremost: 0, named: 1, hinted: 2, vague: 3 };

export interface Meaning extends NameMatch {
  rank: number;
}

const LONGEST_HEADING = 120;
const ASIDE = /[(（][^()（）]*[)）]/g;
/** A step's own number, as in "2. Deploy" or "Phase 2: deploy". */
export const NUMBERED = /^\W{0,6}(?:[^\s\d]{1,10} ?)?\d{1,2}(?:[.:：、)](?!\d)| [-–—] )/;

const JOINER = /[/／&+,、・]/;
const nextReader = words('freeform.nextReader').within((any) => `(?<=[a-z] )${any}`);
export const namesOf = oncePerObject((shape: Shape) => new WordList(() => inAnyLanguage(shape.schema['x-names'])));

const cuesOf = oncePerObject(
  ({ properties }: Shape) => new WordList(() => properties.flatMap((it) => it.cue?.all ?? [])),
);

export function meaningOf({ name, text, heading, value }: Block, root: Shape): Meaning | undefined {
  if (name === undefined) return undefined;
  const whole = heading ? text : name;
  const named = root.findSection(whole) ?? root.findSection(name);
  if (named) return { ...named, rank: rankOfName(named, name) };
  const hinted = byCue(whole, root);
  if (heading || !value || hinted?.shape.role !== 'next-action' || hinted.rank === Rank.foremost) return hinted;
  // "Priority: high" and "Pending requests: few" are facts, where "Follow-up: tag it" is a step.
  const isCueAlone = keyOf(hinted.shape.cue?.removeFrom(name, 1) ?? name) === '';
  return isCueAlone && !words('freeform.grouping').isIn(name) ? hinted : undefined;
}

function rankOfName({ shape, weak }: NameMatch, name: string): number {
  if (weak) return Rank.hinted;
  const isForemost = shape.role === 'task' ? !isFocus(name) : words('freeform.foremost').isIn(name);
  return isForemost ? Rank.foremost : Rank.named;
}

/** Whether it names what is being worked on, as opposed to what for. */
export function isFocus(name: string): boolean {
  return words('freeform.focus').isIn(name);
}

function byCue(title: string, root: Shape): Meaning | undefined {
  if (title.length > LONGEST_HEADING) return undefined;
  const text = words('freeform.lookAlikes').removeFrom(replaceCode(title, ' '));
  const bare = text.replace(ASIDE, ' ');
  // "Done and next" is two names, but "Tried and failed" is one.
  const pieces = words('evidence.and').split(bare).join('/').split(JOINER);
  const meanings = pieces.flatMap((piece) => pieceByCue(piece, root) ?? pieceByName(piece, root) ?? []);
  const first = meanings[0] ?? (pieces.length > 1 ? pieceByCue(bare, root) : undefined);
  const foremost = meanings.find(({ rank }) => rank === Rank.foremost);
  const later = root.properties.find(({ role }) => role === 'planned');
  const isPutOff = (!first || first.shape.role === 'next-action') && later?.hasCueIn(text) && !isReference(text);
  if (foremost || !isPutOff) return foremost ?? first;
  return isSettled(bare) ? undefined : { shape: later!, weak: true, rank: Rank.hinted };
}

function pieceByCue(text: string, root: Shape): Meaning | undefined {
  if (!cuesOf(root).isIn(text)) return undefined;
  const fitting = root.properties
    .filter((it) => it.from === 'section' && it.hasCueIn(text) && !isSettled(it.cue!.removeFrom(text, 1)))
    .map((shape) => ({ shape, weak: true, rank: shape.role === 'next-action' ? rankOfStep(text, shape) : Rank.hinted }))
    .filter(({ rank }) => rank <= Rank.vague);
  // The narrower kinds come last in a schema: "Remaining blockers" are blockers.
  const plain = fitting.findLast(({ rank }) => rank < Rank.vague);
  return fitting.find(({ rank }) => rank === Rank.foremost) ?? plain ?? fitting[0];
}

function pieceByName(text: string, root: Shape): Meaning | undefined {
  const match = root.findSection(text);
  return match && !match.weak && match.shape.role !== 'task' ? { ...match, weak: true, rank: Rank.hinted } : undefined;
}

function rankOfStep(text: string, shape: Shape): number {
  // "Notes for the next session" only says who reads it.
  const own = nextReader.removeFrom(text);
  const isNamed = namesOf(shape).isIn(own);
  if (isReference(text)) return isNamed ? Rank.hinted : Infinity;
  if (words('freeform.foremost').isIn(own)) return Rank.foremost;
  return isNamed ? Rank.named : shape.hasCueIn(own) ? Rank.hinted : Rank.vague;
}

/** Whether a heading is over rules or things to look up. */
export function isReference(name: string): boolean {
  return words('freeform.reference').isIn(name.slice(0, LONGEST_HEADING));
}

export function isSettled(name: string): boolean {
  return words('freeform.settled').isIn(name.slice(0, LONGEST_HEADING));
}

/** Whether a heading is about an earlier session or another project. */
export function namesThePast(name: string): boolean {
  return words('freeform.notCurrent').isIn(name.slice(0, LONGEST_HEADING));
}

const UNDER_WAY = /^(?:\[[~/]\]|🚧|🔄)|\|\s*(?:🚧|🔄)\s*\|/;

const triedInVain = words('freeform.tried').within((any) => `^[*_❌ ]{0,4}${any}.*${words('freeform.inVain').source}`);
/** Its names of several words, where they open a sentence. */
const openingsOf = oncePerObject((shape: Shape) => {
  const phrases = namesOf(shape).all.filter((name) => name.includes(' '));
  return new WordList(() => phrases).within((any) => `(?:^|[.:—-] |\\()[*_]{0,2}${any}[*_]{0,2} [^:(]`);
});

/** The section that a line belongs in by its own words, and the block that is then the item. */
export function itemByStatus(
  block: Block,
  parent: Block | undefined,
  root: Shape,
): { shape: Shape; block: Block } | undefined {
  const { text, name, value, heading, entries } = block;
  if (!text || entries[0]!.checked) return undefined;
  const item = (shape: Shape | undefined, own = block): ReturnType<typeof itemByStatus> =>
    shape && { shape, block: own };
  if (triedInVain.isIn(text) || words('freeform.triedInVain').isIn(text)) return item(withRole(root, 'ruled-out'));
  if (!heading) {
    const blocked = withRole(root, 'blocked');
    if (blocked && (openingsOf(blocked).isIn(text) || words('freeform.stillBlocked').isIn(text))) return item(blocked);
    if (entries[0]!.kind === 'line' && !value) return undefined;
  }
  const shape = statusIn(text, root, ['in-progress', 'blocked']);
  if (!shape) return undefined;
  const [first = '', ...others] = segmentsOf(text);
  // "🚧 In progress" and "Next steps — blocked" are names, and their items stand below.
  if (heading && meaningOf({ ...block, name: first, text: first }, root)) return undefined;
  const isBare =
    value && words('freeform.status').isIn(name!) && others.filter((it) => /[^\d\s%/]/.test(it)).length === 1;
  if (!isBare) return item(shape);
  // A bare status is that of the heading or item above it.
  return parent?.line && !root.hasCueIn(parent.text) ? item(shape, parent) : undefined;
}

/** The section, of those with these roles, that a status within a line puts it in. */
export function statusIn(text: string, root: Shape, roles: Role[]): Shape | undefined {
  const shapes = roles.map((role) => withRole(root, role)).filter((it) => it !== undefined);
  if (UNDER_WAY.test(text)) return shapes.find(({ role }) => role === 'in-progress');
  const spaced = text.replace(/[_-]/g, ' ');
  if (!shapes.some((shape) => namesOf(shape).isIn(spaced))) return undefined;
  const segments = segmentsOf(text);
  // A line with nothing but a count beside the word is a tally.
  if (segments.filter((it) => /[^\d\s%/]/.test(it)).length < 2) return undefined;
  return segments.map((it) => root.findSection(it)).find((it) => it && !it.weak && shapes.includes(it.shape))?.shape;
}

function withRole({ properties }: Shape, role: Role): Shape | undefined {
  return properties.find((it) => it.role === role && it.from === 'section');
}
