// Reads the words between a label and a value, to tell whose value it is.
import { LETTERS } from '../language/words.ts';
import { aboutWords, belongings, connectors, copulas, hasOnly, links, secretWords } from './vocabulary.ts';
import { Tie } from './weigh.ts';

const remark = /[(（][^()（）]*[)）]/g;
const edges = /^(?!'s )["'`*”」』】]+|[\s"'`*“‘「『【]{1,8}$/g;
const finalMark = / ?(?:[:：=|→—–-]|->)$/;
const clauseBreak = /[,;，；、。(（]|\. | and | but /;
const nextWords = new RegExp(`(?<=^(?:'s)?)(?: (?![a-z]+ed\\b)[a-z]| ?[${LETTERS}])[\\w ${LETTERS}-]*`, 'i');

/** The words that a label describes, if it is not itself the note: "refresh" in "token refresh fails". */
export function modifiedBy(afterLabel: string): string {
  const words = nextWords.exec(afterLabel)?.[0].trim() ?? '';
  return words && !links.starts(words) && !connectors.starts(words) ? words : '';
}

/** The doubt that the value after `gap` belongs to the label before it. Other nouns count only where they could own it. */
export function tieOf(gap: string): number {
  const said = gap.replace(remark, '').replace(edges, '');
  const lead = said.replace(finalMark, '');
  // "Is" says what the value is. "To" and "with" may lead elsewhere.
  if (hasOnly(lead, 'link'))
    return lead === said && connectors.has(lead.trim()) && !copulas.has(lead.trim()) ? Tie.linked : Tie.assigned;
  const modified = modifiedBy(lead);
  if (modified && aboutWords.occursIn(secretWords('belonging').split(modified)[0] ?? '')) return Infinity;
  // "Token prod: X" may still give the token. "The token refresh is X" hardly does.
  const endsInMark = lead !== said;
  return (modified ? (endsInMark ? 2 : 3) : 0) + tieOfClause(lead, endsInMark);
}

function tieOfClause(lead: string, endsInMark: boolean): number {
  const clauses = lead.split(clauseBreak);
  const clause = clauses.at(-1)?.trim() ?? '';
  if (!endsInMark && !links.ends(clause)) {
    // The word straight before a value names it: "for order X".
    if (aboutWords.ends(lead.replace(/[ (（]+$/, ''))) return Tie.rival;
    return !clause || connectors.ends(clause) ? Tie.near : Tie.rival;
  }
  // "For the build server" tells which one is meant, and owns nothing.
  const tellsWhich = clauses.length === 1 && belongings.starts(clause) && !copulas.occursIn(clause);
  if (tellsWhich || hasOnly(clause, 'link', 'connector', 'pronoun')) return Tie.linked;
  if (clauses.length > 1) return aboutWords.occursIn(clause) ? Tie.rival : Tie.near;
  if (copulas.ends(clause)) return Tie.linked;
  if (aboutWords.ends(clause)) return Tie.rival;
  // Something else has been said of the label already: "is scoped to X".
  return /^[:：=]/.test(clause) || copulas.occursIn(clause) ? Tie.near : Tie.linked;
}
