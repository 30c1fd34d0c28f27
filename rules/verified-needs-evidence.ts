import { once, oncePerObject } from '../src/base/memo.ts';
import { quote } from '../src/base/text.ts';
import { commandsIn, commandsInProse, MERE_NAME, subjectsOf } from '../src/claims/commands.ts';
import { affirmed } from '../src/claims/results.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import type { Role } from '../src/generated/annotations.ts';
import { words } from '../src/language/languages.ts';
import { coverageTest, type Wording, wordingOf } from '../src/language/similarity.ts';
import { codeIn, replaceCode } from '../src/markdown/code.ts';
import { cut, plainText } from '../src/markdown/sentences.ts';
import type { Document } from '../src/read/document.ts';
import type { Part } from '../src/read/parts.ts';
import { lineOf, placedKey } from '../src/shell/command.ts';

const CLAIM = 'One dropped connection is survived: `npm test` passes.';

export default defineRule(
  {
    id: 'verified-needs-evidence',
    severity: 'warning',
    summary:
      'What is listed as verified names a command or a result, and no guess or command that failed or was not run.',
    why: 'The next session builds on verified work without checking it again. With the evidence named, it can.',
    cannotKnow:
      'whether the command was really run, or whether it proves the claim. Any command, figure, link or described observation counts as evidence; the name of a source file alone does not. Commands must match whole, so `npm test -- upload` is not `npm test`.',
    examples: [
      CONTINUE.bad('a bare claim', '17:13-17:32', [CLAIM, 'Resuming works now.']),
      CONTINUE.bad('a command that is listed as not run', '17:13-17:48', [
        CLAIM,
        'The style is clean: `npm run lint`.',
      ]),
      CONTINUE.bad('a guess', '17:13-17:40', [CLAIM, '`npm test` probably passes.']),
      CONTINUE.good('a result with no command', [CLAIM, 'After the cable was pulled, the checksums matched.']),
    ],
  },
  ({ document, report }) => {
    const claims = document.withRole('verified');
    if (claims.length === 0) return;
    const hasEvidence = evidenceTest(document);
    const contradictionOf = contradictionSearch(document);
    for (const claim of claims) {
      const found = contradictionOf(claim);
      const guess = guessIn(claim);
      if (found) {
        const line = document.markdown.source.lineOf(found.entry.span);
        report({
          span: claim.span,
          message: `This is verified by ${quote(found.command)}, which line ${line} lists as ${found.listedAs.replace('-', ' ')}`,
          hint: 'Run the command and bring both places up to date, or list this as unverified.',
        });
      } else if (guess && hasEvidence(claim)) {
        report({
          span: claim.span,
          message: `This is listed as verified, but ${quote(guess)} makes it a guess`,
          hint: 'Check it and say what was seen, or list this as unverified.',
        });
      } else if (!hasEvidence(claim)) {
        report({
          span: claim.span,
          message: `${quote(claim.text)} is listed as verified, but names no command or result`,
          hint: 'Add what was run and what it showed, or list this as unverified.',
        });
      }
    }
  },
);

interface Contradiction {
  command: string;
  listedAs: 'failed' | 'not-run';
  entry: Part;
}

/** A figure, but not an issue's number or part of a name. */
const FIGURE = /(?<![#\w.-])\d|https?:\/\/|\]\(/;
const DOUBTING_ROLES = ['failed', 'not-run'] as const satisfies Role[];
const SAME_SUBJECT = 0.5;

const bareClaims = words('evidence.bareClaims');
const results = words('evidence.results');
const guesses = words('damage.guesses');
const failing = words('evidence.failing');
const notRunning = words('evidence.notRunning');

/** Makes a test of whether a claim names a command or a result, by itself or through what stands around it. */
function evidenceTest(document: Document): (claim: Part) => boolean {
  const subjectOf = ({ text }: Part): Wording => wordingOf(results.removeFrom(plainText(text)));
  const isPassed = once(() => coverageTest(document.withRole('passed').map(subjectOf), SAME_SUBJECT));
  const isIntroduced = oncePerObject((list: Part) => introductionsOf(list, document).some(namesEvidence));
  return (claim) =>
    namesEvidence(claim.text) ||
    isIntroduced(claim.parent?.shape.kind === 'array' ? claim.parent : claim) ||
    isPassed()(wordingOf(plainText(claim.text)));
}

/** What speaks for a whole list: a remark on its name, its label's own line, and a sentence that leads into it. */
function introductionsOf({ nameRemark = '', anchor, unclaimed, children }: Part, { markdown }: Document): string[] {
  const onLabel = children.slice(0, 1).filter(({ span }) => span.start < anchor.end);
  return [nameRemark, ...onLabel.map(({ text }) => text), ...unclaimed.map((entry) => markdown.slice(entry))];
}

function namesEvidence(markdown: string): boolean {
  // A long item may end with its proof.
  return [markdown, markdown.slice(-500)].map(plainText).some((text) => {
    if (codeIn(text).some(({ value, isBlock }) => isBlock || !MERE_NAME.test(value))) return true;
    const prose = bareClaims.removeFrom(replaceCode(text, ' '));
    return FIGURE.test(prose) || results.isIn(prose) || commandsInProse(prose).length > 0;
  });
}

/** The words that make a claim a guess, unless a clause without them gives a result. */
function guessIn(claim: Part): string | undefined {
  const prose = replaceCode(plainText(claim.text), ' ').replace(/"[^"]*"|“[^”]*”/g, ' ');
  const [guess] = guesses.allIn(prose);
  const isResult = (clause: string): boolean => results.isIn(clause) && !guesses.isIn(clause);
  return guess && !cut(prose.replaceAll(': ', ', '), 'clause').some(isResult) ? guess : undefined;
}

/** Makes a search for a command that a claim rests on, and that the document lists only as failed or not run. */
function contradictionSearch(document: Document): (claim: Part) => Contradiction | undefined {
  const listed = once(() => listedCommands(document));
  const doubted = DOUBTING_ROLES.flatMap((role) => document.withRole(role));
  return (claim) => {
    const text = plainText(claim.text);
    const keys = doubted.length > 0 ? commandsIn(text).map(placedKey) : [];
    if (keys.length === 0) return undefined;
    const prose = affirmed(replaceCode(text, ' '));
    // A failing command is good evidence that a fault reproduces.
    const admits = { failed: failing.isIn(prose), 'not-run': notRunning.isIn(prose) };
    return keys.flatMap((key) => listed().get(key) ?? []).find(({ listedAs }) => !admits[listedAs]);
  };
}

function listedCommands(document: Document): Map<string, Contradiction> {
  const listed = new Map<string, Contradiction>();
  for (const listedAs of DOUBTING_ROLES) {
    for (const entry of document.withRole(listedAs)) {
      for (const command of subjectsOf(plainText(entry.text)))
        listed.set(placedKey(command), { command: lineOf(command.words), listedAs, entry });
    }
  }
  for (const { text } of document.withRole('passed')) {
    for (const command of commandsIn(plainText(text))) listed.delete(placedKey(command));
  }
  return listed;
}
