import path from 'node:path';
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { addTo } from '../../src/base/groups.ts';
import { once } from '../../src/base/memo.ts';
import { firstNameOf, foldersUpFrom } from '../../src/base/paths.ts';
import { type Citation, citationsOf, coverOf } from '../../src/claims/citations.ts';
import { isInAccountOfChanges, type Stance, stanceAt } from '../../src/claims/mentions.ts';
import { isInOpenStep } from '../../src/claims/steps.ts';
import { commitOfNote, commitsAfterNote } from '../../src/project/changes/note-history.ts';
import { isSource } from '../../src/project/file-kinds.ts';
import type { Note } from '../../src/project/note.ts';
import { fileAtBase, filesCalled, type Place } from '../../src/project/tree.ts';
import type { Document } from '../../src/read/document.ts';
import { type GoneFile, goneFile } from './gone-files.ts';

const FEWEST_IN_FOREIGN_TREE = 3;

export interface MissingPath extends Citation {
  /** The one file of the same name elsewhere in the project, from its root. */
  namesake?: string;
  /** Its removal, where the history had it. */
  gone?: GoneFile;
}

/**
 * The files that the document speaks of as being there, and that are not. Each once, at its first such mention.
 * A task index has a rule of its own, and is left to that unless `withIndex` is set.
 */
export function missingPaths(note: Note, withIndex = false): MissingPath[] {
  const { document } = note;
  if (!note.project.readsRepository) return [];
  const place = note.place;
  const { tree } = place;
  const isIndexed = coverOf(document.withRole('task-entry').map(({ span }) => span));
  const mentions = new Map<string, Citation[]>();
  for (const citation of citationsOf(document)) {
    const isEntry = isIndexed(citation.span.start);
    if ((isEntry && !withIndex) || document.isInEarlierEntry(citation.span.start) || isThere(citation, place)) continue;
    // An entry names its document, whatever the words beside it.
    const it = isEntry && citation.path.endsWith('.md') ? { ...citation, kind: 'named' as const } : citation;
    addTo(mentions, it.path, it);
  }

  const missing: MissingPath[] = [];
  const [explained, reported] = [new Set<string>(), new Set<string>()];
  const changedLater = once(() => new Set(commitsAfterNote(note).flatMap(({ files }) => files)));
  for (const [written, citations] of mentions) {
    const named = citations.find(({ kind }) => kind === 'named');
    const wasMoved =
      changedLater().size > 0 &&
      place.bases.some((base) => changedLater().has(tree.relative(path.join(base, written))));
    if (named ? isRunOn(written, place) : !wasMoved && citations.every((it) => isElsewhere(it, place))) continue;
    const gone = goneFile(written, place);
    if (!gone && !citations.some((it) => isCheckable(it, place))) continue;

    const stances = citations.map(({ span }) => stanceAt(document, span));
    // One mention as deleted explains all the others, by whatever path.
    if (!named && stances.includes('removed')) {
      explained.add(path.posix.basename(written));
      continue;
    }
    // Only a note that was written after a removal can allude to it.
    const isAfterNote = gone && wasRemovedAfterNote(gone, note);
    if (!named && ((stances.includes('absent') && !isAfterNote) || citations.every((it) => isOutOfSight(it, place))))
      continue;
    const claim =
      named ??
      (gone && (isAfterNote ? citations[0] : claimOnGone(citations, stances, document))) ??
      claimOnUnknown(citations, stances, document, place);
    if (!claim || (gone && claim.kind === 'mention' && reported.has(gone.file))) continue;
    if (gone) reported.add(gone.file);
    const namesakes = tree.named(path.basename(written)).filter((it) => tree.has(path.join(tree.root, it)));
    missing.push({ ...claim, gone, namesake: namesakes.length === 1 ? namesakes[0] : undefined });
  }
  const unexplained = missing.filter(
    (it) => !it.gone || it.kind === 'named' || !explained.has(path.posix.basename(it.path)),
  );
  return document.mixesTopics ? withoutForeignTrees(unexplained, place) : unexplained;
}

/** A path that leaves the project counts too. */
function isThere({ path: written }: Citation, place: Place): boolean {
  const { tree, bases } = place;
  return written.startsWith('..')
    ? bases.some((base) => tree.has(path.join(base, written)))
    : fileAtBase(written, place) !== undefined;
}

/** A file that came and went after the note was not there for it to describe. */
function wasRemovedAfterNote({ file, commit }: GoneFile, note: Note): boolean {
  if (!commitsAfterNote(note).some(({ id }) => id === commit)) return false;
  const { tree } = note.place;
  const isFolder = !path.posix.extname(file);
  return isFolder || tree.repository!.fileAt(commitOfNote(note)!.id, path.join(tree.root, file)) !== undefined;
}

/** Work to come may make a file, but not one that git has seen come and go. */
function claimOnGone(citations: Citation[], stances: Stance[], document: Document): Citation | undefined {
  return citations.find(({ kind, span, path: written }, at) => {
    const mayBeOutput =
      stances[at] === 'unmade' && !isSource(written) && (!written.endsWith('.md') || isInOpenStep(document, span));
    return kind !== 'mention' || (!mayBeOutput && !isInAccountOfChanges(document, span));
  });
}

/** A file that the history does not show counts only where it is written in full, and said to be there. */
function claimOnUnknown(
  citations: Citation[],
  stances: Stance[],
  document: Document,
  place: Place,
): Citation | undefined {
  const first = citations.find((it) => isCheckable(it, place));
  if (!first || stances.every((stance) => stance === 'present')) return first;
  // A template keeps what is there apart from what is to come, so a vague plan does not take back a claim.
  const present = citations.find((it, at) => stances[at] === 'present' && isCheckable(it, place));
  if (present && !document.mixesTopics && !stances.includes('unmade')) return present;
  return expectedAt(first, place).some((file) => place.tree.isTracked(file)) ? first : undefined;
}

function isCheckable(citation: Citation, place: Place): boolean {
  return citation.kind !== 'mention' && expectedAt(citation, place).length > 0;
}

/** Several files in one folder, of which this project shows no trace, are another project's. */
function withoutForeignTrees(missing: MissingPath[], place: Place): MissingPath[] {
  if (missing.length < FEWEST_IN_FOREIGN_TREE) return missing;
  const { tree } = place;
  const byFolder = new Map<string, MissingPath[]>();
  for (const it of missing) {
    const [file] = expectedAt(it, place);
    const folder = file && foldersUpFrom(path.dirname(file)).findLast((above) => !tree.hasFolder(above));
    if (!folder || it.kind !== 'span' || it.namesake || it.gone || tree.isTracked(file)) continue;
    addTo(byFolder, folder, it);
  }
  const foreign = new Set([...byFolder.values()].filter((all) => all.length >= FEWEST_IN_FOREIGN_TREE).flat());
  return missing.filter((it) => !foreign.has(it));
}

/** Where the file would be. Nowhere for a path that leaves the project, or that does not start in it. */
function expectedAt({ path: written, kind }: Citation, { tree, bases }: Place): string[] {
  const first = firstNameOf(written);
  const isFromNote = kind === 'named' || kind === 'link';
  const starts = bases.filter(
    (base, index) => (isFromNote && index === 0) || (first !== '..' && tree.hasSubfolder(base, first)),
  );
  if (
    first === '..' &&
    !isFromNote &&
    tree.hasFolder(path.join(bases[0]!, /^(?:\.\.\/)+[^/]+/.exec(written)?.[0] ?? ''))
  )
    starts.push(bases[0]!);
  return starts.map((base) => path.join(base, written)).filter((file) => tree.contains(file));
}

/** Chinese and Japanese put no space before a name, so the words before it may have been read as its start. */
function isRunOn(written: string, { tree, bases }: Place): boolean {
  const starts = Array.from(written.matchAll(/[\u3000-\u9fff\uff00-\uffef]/g), ({ index }) => index + 1);
  return starts.some((start) => bases.some((base) => tree.has(path.join(base, written.slice(start)))));
}

/** Whether it is the end of a longer path, or no path at all. */
function isElsewhere(citation: Citation, place: Place): boolean {
  const { tree } = place;
  const extension = path.extname(citation.path).slice(1);
  const mayBeFolder = !/^[a-z]/i.test(extension);
  // With neither a final slash nor a first folder that is there, it is more likely a branch or a package.
  const isFolder = citation.kind !== 'mention' || citation.path.endsWith('/') || expectedAt(citation, place).length > 0;
  if (mayBeFolder && (!isFolder || tree.hasFolderEndingIn(citation.path.replace(/\/$/, '')))) return true;
  // `src/config.load` names a function.
  if (citation.kind === 'span' && !tools.extensions.includes(extension) && !tree.extensions().has(extension))
    return true;

  return filesCalled(citation.path, place).length > 0;
}

/** Whether it may be there on another machine: git ignores it, or its submodule is not checked out. */
function isOutOfSight(citation: Citation, place: Place): boolean {
  const { tree } = place;
  const expected = expectedAt(citation, place);
  // An ignored folder is in no fresh clone, so the path may start at the top though its first folder is not there.
  const fromHome = path.join(place.home, citation.path);
  if (!expected.includes(fromHome) && tree.contains(fromHome) && tree.repository?.isIgnored(fromHome)) return true;

  return expected.some((file) => {
    if (tree.has(`${file}.md`) || tree.relative(file).startsWith('.git/')) return true;
    const folder = foldersUpFrom(path.dirname(file)).find(tree.hasFolder)!;
    // A tracked folder is a submodule, and an empty one is not checked out.
    if (tree.isTracked(folder) && tree.project.list(folder).length === 0) return true;
    return tree.project.repositoryAt(folder)?.isIgnored(file);
  });
}
