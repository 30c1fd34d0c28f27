// The files and symbols that open steps ask for, and that the project has.
import path from 'node:path';
import type { Span } from '../../src/base/text.ts';
import { citationsOf } from '../../src/claims/citations.ts';
import { stanceAt } from '../../src/claims/mentions.ts';
import { isInOpenStep } from '../../src/claims/steps.ts';
import { type CitedSymbol, symbolsOf } from '../../src/claims/symbols.ts';
import { clauseAround, SPAN, surroundingsOf } from '../../src/claims/wording.ts';
import type { RuleContext } from '../../src/engine/rule.ts';
import { words } from '../../src/language/languages.ts';
import { commitOfNote, commitsAfterNote } from '../../src/project/changes/note-history.ts';
import { isSource } from '../../src/project/file-kinds.ts';
import { declares, symbolsIn, type Use } from '../../src/project/symbols.ts';
import { filesCalled, type Tree } from '../../src/project/tree.ts';
import type { Document } from '../../src/read/document.ts';
import { type Request, requestAt } from './requests.ts';

export interface Made {
  span: Span;
  name: string;
  /** Where it is, from the repository's root. */
  file: string;
  /** Known from its coming after the note, and not from the step's verb. */
  isLater: boolean;
}

/** What code says of itself while it is only a frame. */
const STUB =
  /\b(?:TODO|FIXME|stub|placeholder|unimplemented|not ?implemented(?:Error|Exception)?)\b|^\s*(?:pass|\.{3})\s*$|\{\s*\}\s*$/im;
const STUB_LINES = 8;
/** Of each kind. Each costs a reading of its sentence. */
const MOST_NAMES = 1000;

export function madeFiles({ document, note }: RuleContext): Made[] {
  const place = note.place;
  const { tree } = place;
  const citations = citationsOf(document).slice(0, MOST_NAMES);
  if (citations.length === 0) return [];
  const changed = commitsAfterNote(note).flatMap(({ files }) => files);
  const later = new Set(changed.map((file) => path.posix.basename(file)));
  const isNew = (written: string, file: string): boolean =>
    isOnlyInSteps(
      citations.filter((it) => it.path === written),
      document,
    ) &&
    !tree.repository!.fileAt(commitOfNote(note)!.id, path.join(tree.root, file)) &&
    tree.repository!.fileAt('HEAD', path.join(tree.root, file)) !== undefined;

  return citations.flatMap(({ path: name, span }) => {
    const [file, another] = name.includes('.') || name.endsWith('/') ? filesCalled(name, place) : [];
    if (!file) return [];
    const request = requestAt(document, span);
    if (!request && !(later.has(path.posix.basename(name)) && isInOpenStep(document, span))) return [];
    const isFullFolder = name.endsWith('/') && tree.hasFolderEndingIn(file);
    if (isFullFolder)
      return request === 'create' && !isPlaced(document, span) ? { span, name, file: name, isLater: false } : [];
    const text = another ? undefined : tree.linesOf(file)?.join('\n');
    // What git ignores, such as local settings, is to be made in every clone.
    if (!text?.trim() || tree.repository?.isIgnored(path.join(tree.root, file))) return [];
    // "Create `index.ts` in `lib/`" is not about the one at the top.
    if (!name.includes('/') && isPlaced(document, span)) return [];
    const isAsked =
      request === 'create' || (request === 'add' ? !isPlaced(document, span) : request && !STUB.test(text));
    const isLater = !isAsked && later.has(path.posix.basename(file)) && isNew(name, file);
    return isAsked || isLater ? { span, name, file, isLater } : [];
  });
}

export function madeSymbols({ document, note }: RuleContext): Made[] {
  const place = note.place;
  const all = symbolsOf(document).slice(0, MOST_NAMES);
  const symbols = all.length > 0 ? symbolsIn(place.tree) : undefined;
  if (!symbols) return [];
  const hasLaterCode = commitsAfterNote(note).some(({ files }) => files.some(isSource));
  const asked = all.flatMap((symbol, at): (CitedSymbol & { request?: Request }) | [] => {
    // In `Store.load`, it is the last name that is asked for.
    if (all[at + 1]?.span === symbol.span) return [];
    const request = requestAt(document, symbol.span);
    const mayBeNew =
      hasLaterCode &&
      symbol.kind !== 'word' &&
      isOnlyInSteps(
        all.filter(({ name }) => name === symbol.name),
        document,
      );
    return request || mayBeNew ? { ...symbol, request } : [];
  });
  const usesOf = asked.length > 0 ? symbols.usesOf(asked.map(({ name }) => name)) : undefined;
  const declared = asked.flatMap((symbol) => {
    const { block } = surroundingsOf(document, symbol.span.start);
    const cited = citationsOf(document).filter(
      ({ span, path: file }) => span.start >= block.start && span.end <= block.end && isSource(file),
    );
    const files = cited.flatMap((it) => filesCalled(it.path, place));
    const use = usesOf?.(symbol.name).find(
      (it) => isSource(it.file) && declares(it.line, symbol.name) && (cited.length === 0 || files.includes(it.file)),
    );
    if (!use || isStub(use, place.tree)) return [];
    // "Add `Spinner` to the page" puts a thing to use.
    const isAsked =
      symbol.request !== undefined &&
      (symbol.request !== 'add' || cited.length > 0 || !isPlaced(document, symbol.span));
    return { ...symbol, file: use.file, isLater: !isAsked };
  });
  const doubtful = hasLaterCode ? declared.filter(({ isLater }) => isLater).map(({ name }) => name) : [];
  const usesThen = doubtful.length > 0 ? symbols.usesOf(doubtful, commitOfNote(note)!.id) : undefined;
  return declared.filter(({ name, isLater }) => !isLater || usesThen?.(name).length === 0);
}

/** Else the thing may have been there, uncommitted, when the note was written. */
function isOnlyInSteps(mentions: { span: Span }[], document: Document): boolean {
  return mentions.every(({ span }) => isInOpenStep(document, span) && stanceAt(document, span) !== 'present');
}

function isPlaced(document: Document, span: Span): boolean {
  const { before, after } = clauseAround(document, span);
  return before.includes(SPAN) || words('making.place').isIn(`${before} ${after}`);
}

function isStub({ file, line }: Use, tree: Tree): boolean {
  const lines = tree.linesOf(file) ?? [];
  const at = lines.indexOf(line.replace(/\r$/, ''));
  const body = lines.slice(at, at + STUB_LINES);
  const end = body.findIndex((it) => it.trim() === '');
  return at < 0 || STUB.test(body.slice(0, end < 0 ? undefined : end).join('\n'));
}
