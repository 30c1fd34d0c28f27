import { blankOut, inOrder, quote, replaceSpans } from '../../src/base/text.ts';
import { type Approach, approachesOf } from '../../src/claims/approaches.ts';
import { openItems } from '../../src/claims/steps.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import { CONTINUE } from '../../src/engine/examples.ts';
import type { Finding } from '../../src/engine/rule.ts';
import type { Role } from '../../src/generated/annotations.ts';
import { languageOf } from '../../src/language/detect.ts';
import { coverage, type Wording, WordingIndex, wordingOf } from '../../src/language/similarity.ts';
import { withoutComments } from '../../src/markdown/entry-text.ts';
import { plainText } from '../../src/markdown/sentences.ts';
import { type Document, ownText } from '../../src/read/document.ts';
import type { Part } from '../../src/read/parts.ts';
import type { Shape } from '../../src/schema/shape.ts';
import { isSameTask } from './same-task.ts';

const MOST_NAMED = 10;
const DROP: [string, string] = [
  '- Holding the socket open with empty writes\n  - Reason: The proxy closes it after 60 seconds anyway.\n',
  '',
];

export default defineRule(
  {
    id: 'keep-failed-approaches',
    severity: 'warning',
    summary: 'What the previous version ruled out, and its constraints, stay on record while the task is the same.',
    why: 'A rewrite tends to keep the progress and lose the dead ends, which the next session then tries again.',
    cannotKnow:
      'whether an approach has stopped mattering, or has moved to another file. It compares words: a new item that shares many with the lost one counts as its rewording, and one that shares almost none does not. The task is known by its issue, or else by its goal, branch or title.',
    examples: [
      CONTINUE.bad('an approach that is dropped', '36:1-36:34', DROP, { committed: true }),
      CONTINUE.good('a rewording', ['Holding the socket open with empty writes', 'Empty writes as a keep-alive'], {
        committed: true,
      }),
      CONTINUE.good(
        'a new task',
        DROP,
        ['Make an interrupted upload go on from its last chunk.', 'Show thumbnails in the gallery.'],
        { committed: true },
      ),
    ],
  },
  ({ document, note, previous, report }) => {
    const before = document.isEmpty ? undefined : previous();
    // What `finish` ended was another task.
    if (!before || note.versions?.isFinishedText(note.path, before.markdown.source.text)) return;
    for (const role of ['ruled-out', 'constraint'] as const) findDropped(role, before, document).forEach(report);
  },
);

function findDropped(role: 'ruled-out' | 'constraint', before: Document, document: Document): Finding[] {
  const shape = document.format.withRole(role);
  if (!shape) return [];
  const place = nearestPart(document, shape);
  // A section that is missing, blank or unfilled has its own finding.
  const section = document.format.sections.find((it) => it.all().includes(shape));
  const isBlank = document.root.children.find((it) => it.shape === section)?.value === undefined;
  if (place.placeholder || (isBlank && section?.isRequired)) return [];

  const dropped = droppedApproaches(role, before, document);
  return dropped.slice(0, MOST_NAMED).map(({ part }, index) => {
    const others =
      index === MOST_NAMED - 1 && dropped.length > MOST_NAMED ? `, with ${dropped.length - MOST_NAMED} more` : '';
    const had = role === 'constraint' ? 'had the constraint' : 'ruled out';
    return {
      span: place.anchor,
      message: `The previous version ${had} ${quote(ownText(part))}, and that is gone${others}`,
      hint: 'Put it back. If it no longer holds, strike it out (~~like this~~) and say why.',
    };
  });
}

/** The first part of that shape, or else the one that would hold it. */
function nearestPart(document: Document, shape: Shape | undefined): Part {
  if (!shape) return document.root;
  return document.parts.find((part) => part.shape === shape) ?? nearestPart(document, shape.parent);
}

/** The shares of words that make a new item a rewording, and a new line elsewhere the same approach. */
const REWORDED = 0.4;
const MOVED = 0.75;

interface Passage {
  wording: Wording;
  /** Whether it stands among the ruled-out approaches. */
  isItem: boolean;
}

function droppedApproaches(role: Role, previous: Document, document: Document): Approach[] {
  const [before, now] = [
    approachesOf(previous, openItems(previous, role)),
    approachesOf(document, openItems(document, role)),
  ];
  const [wasThere, isThere] = [before, now].map((all) => new Set(all.map(textOf))) as [Set<string>, Set<string>];
  const names = new Set(now.map(({ what }) => what));
  const missing = before.filter((it) => !isThere.has(textOf(it)) && !names.has(it.what));
  if (missing.length === 0 || !isSameTask(previous, document)) return [];

  const index = new WordingIndex<Passage>();
  const add = (text: string, isItem: boolean): void => {
    const wording = wordingOf(text);
    index.add(wording, { wording, isItem });
  };
  // An item that did not change stands for itself, however like its lost neighbour it is.
  const added = now.map(textOf).filter((text) => !wasThere.has(text));
  for (const text of added) add(text, true);
  const oldLines = new Set(linesElsewhere(previous, before));
  for (const line of linesElsewhere(document, now)) {
    if (!oldLines.has(line)) add(plainText(line), false);
  }

  const languages = new Set(added.map(languageOf));
  const isTranslated = (it: Approach): boolean =>
    added.length >= missing.length && !languages.has(languageOf(textOf(it)));
  return missing.filter((approach) => {
    const [what, whole] = [wordingOf(approach.what), wordingOf(textOf(approach))];
    if (what.weight === 0 || isTranslated(approach)) return false;
    return !index.candidates(whole).some((passage) => records(passage, what, whole));
  });
}

function textOf({ what, why }: Approach): string {
  return what + why;
}

function records({ wording, isItem }: Passage, what: Wording, whole: Wording): boolean {
  if (!isItem) return coverage(what, wording) >= MOVED;
  return Math.max(coverage(what, wording), coverage(whole, wording), coverage(wording, whole)) >= REWORDED;
}

/** Where an approach may have moved to. Among the next actions it is not on record: it is being tried again. */
function linesElsewhere(document: Document, approaches: Approach[]): string[] {
  const spans = [...approaches.map(({ part }) => part), ...document.withRole('next-action')].map(({ span }) => span);
  const lines = withoutComments(replaceSpans(document.markdown.text, inOrder(spans), blankOut)).split('\n');
  return lines.map((line) => line.trim()).filter(Boolean);
}
