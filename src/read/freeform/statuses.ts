// Lines that say of themselves where they stand: "Port the parser (in progress)", "Waiting for the key".
import { oncePerObject } from '../../base/memo.ts';
import type { Role } from '../../generated/annotations.ts';
import { words } from '../../language/languages.ts';
import { WordList } from '../../language/words.ts';
import { segmentsOf } from '../../markdown/sentences.ts';
import type { Shape } from '../../schema/shape.ts';
import type { Block } from './blocks.ts';
import { meaningOf, namesOf } from './meaning.ts';

const UNDER_WAY = /^(?:\[[~/]\]|🚧|🔄)|\|\s*(?:🚧|🔄)\s*\|/;

const triedInVain = words('freeform.tried').within((any) => `^[*_❌ ]{0,4}${any}.*${words('freeform.inVain').source}`);
/** Its names of several words, where they open a sentence. */
const openingsOf = oncePerObject((shape: Shape) => {
  const phrases = namesOf(shape).all.filter((name) => name.includes(' '));
  return new WordList(() => phrases).within((any) => `(?:^|[.:—-] |\\()[*_]{0,2}${any}[*_]{0,2} [^:(]`);
});

const sectionsByRole = oncePerObject(
  ({ properties }: Shape) =>
    new Map(
      properties
        .filter((it) => it.from === 'section')
        .reverse()
        .map((it) => [it.role, it]),
    ),
);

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

function withRole(root: Shape, role: Role): Shape | undefined {
  return sectionsByRole(root).get(role);
}
