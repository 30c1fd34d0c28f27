import path from 'node:path';
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import { addTo } from '../base/groups.ts';
import { firstNameOf, foldersUpFrom, lastNameOf } from '../base/paths.ts';
import type { PathClaim } from '../claims/paths.ts';
import { type Stance, tellsOfChanges } from '../claims/stance.ts';
import { isSource } from '../project/file-kinds.ts';
import type { NoteInGit } from '../project/note-in-git.ts';
import type { Note } from '../project/note.ts';
import { fileAtBase, filesCalled, type Place } from '../project/tree.ts';
import { type GoneFile, goneFile } from './gone-files.ts';

const FEWEST_IN_FOREIGN_TREE = 3;

export interface MissingPath extends PathClaim {
  /** The one file of the same name elsewhere in the project, from its root. */
  namesake?: string;
  /** Its removal, where the history had it. */
  gone?: GoneFile;
}

/** All that a note says of one path that is not there. */
interface Absence {
  mentions: PathClaim[];
  gone: GoneFile | undefined;
}

/**
 * The files that the note speaks of as being there, and that are not. Each once, at its first such mention.
 * A task index has a rule of its own, and is left to that unless `withIndex` is set.
 */
export function missingPaths(note: Note, withIndex = false): MissingPath[] {
  if (!note.project.readsRepository) return [];
  const { document, place, claims } = note;
  const isIndexed = document.coverOf('task-entry');
  const byPath = new Map<string, PathClaim[]>();
  for (const claim of claims.paths()) {
    const isEntry = isIndexed(claim.span.start);
    if ((isEntry && !withIndex) || document.isInEarlierEntry(claim.span.start) || isThere(claim, place)) continue;
    // An entry names its document, whatever the words beside it.
    addTo(byPath, claim.path, isEntry && claim.path.endsWith('.md') ? { ...claim, kind: 'named' } : claim);
  }
  const absent = [...byPath.values()].flatMap((mentions) => absenceOf(mentions, note) ?? []);
  const isCalledRemoved = ({ mentions }: Absence): boolean =>
    mentions.every(({ kind }) => kind !== 'named') && mentions.some(({ span }) => claims.stanceOf(span) === 'removed');
  // One mention as deleted explains all the others, by whatever path.
  const explained = new Set(absent.filter(isCalledRemoved).map(({ mentions }) => lastNameOf(mentions[0]!.path)));
  const missing: MissingPath[] = [];
  for (const absence of absent.filter((it) => !isCalledRemoved(it))) {
    const { gone } = absence;
    const claim = claimToBeThere(absence, note);
    if (!claim || (gone && claim.kind !== 'named' && explained.has(lastNameOf(claim.path)))) continue;
    if (gone && claim.kind === 'mention' && missing.some((it) => it.gone?.file === gone.file)) continue;
    const namesakes = place.tree.named(lastNameOf(claim.path)).filter((it) => place.tree.holds(it));
    missing.push({ ...claim, gone, namesake: namesakes.length === 1 ? namesakes[0] : undefined });
  }
  return document.isFreeProse ? withoutForeignTrees(missing, place) : missing;
}

/** Undefined unless the mentions, all of one path, mean a file of this project. */
function absenceOf(mentions: PathClaim[], { place, git }: Note): Absence | undefined {
  const written = mentions[0]!.path;
  const wasMoved = (): boolean =>
    git.laterFiles().length > 0 &&
    place.bases.some((base) => git.laterFiles().includes(place.tree.relative(path.join(base, written))));
  const isNamed = mentions.some(({ kind }) => kind === 'named');
  if (isNamed ? isRunOn(written, place) : mentions.every((it) => isElsewhere(it, place)) && !wasMoved())
    return undefined;
  const gone = goneFile(written, place);
  if (gone && !isNamed && !written.includes('/') && !git.isLater(gone.commit) && mayMeanAnother(gone, place, git))
    return undefined;
  if (gone && !isNamed && place.tree.hasFolderEndingIn(written.replace(/\/$/, ''))) return undefined;
  return gone || mentions.some((it) => isCheckable(it, place)) ? { mentions, gone } : undefined;
}

/** Whether a bare name, written after a file of that name had gone, may as well be a library's or a toolchain's. */
function mayMeanAnother({ file }: GoneFile, { tree, bases }: Place, git: NoteInGit): boolean {
  const folder = path.dirname(tree.absolute(file));
  return !bases.includes(folder) && (git.isCommitted() || !tree.hasFolder(folder));
}

/** The mention that takes the file to be there, if one does. */
function claimToBeThere({ mentions, gone }: Absence, note: Note): PathClaim | undefined {
  const { claims, place, git } = note;
  const named = mentions.find(({ kind }) => kind === 'named');
  if (named) return named;
  const stances = mentions.map(({ span }) => claims.stanceOf(span));
  // A note that is older than the removal cannot know of it, so its words do not matter.
  const wentLater = gone && git.isLater(gone.commit) && (!path.posix.extname(gone.file) || git.hadFile(gone.file));
  if ((stances.includes('absent') && !wentLater) || mentions.every((it) => isOutOfSight(it, place))) return undefined;
  if (wentLater) return mentions[0];
  return (gone && claimOnGone(mentions, stances, note)) ?? claimOnUnknown(mentions, stances, note);
}

/** A path that leaves the project counts too. */
function isThere({ path: written }: PathClaim, place: Place): boolean {
  const { tree, bases } = place;
  return written.startsWith('..')
    ? bases.some((base) => tree.has(path.join(base, written)))
    : fileAtBase(written, place) !== undefined;
}

/** Work to come may make a file, but not one that git has seen come and go. */
function claimOnGone(citations: PathClaim[], stances: Stance[], note: Note): PathClaim | undefined {
  return citations.find(({ kind, span, path: written }, at) => {
    const mayBeOutput =
      stances[at] === 'unmade' && !isSource(written) && (!written.endsWith('.md') || note.claims.isInOpenStep(span));
    return kind !== 'mention' || (!mayBeOutput && !tellsOfChanges(note.claims.at(span)));
  });
}

/** A file that the history does not show counts only where it is written in full, and said to be there. */
function claimOnUnknown(citations: PathClaim[], stances: Stance[], { document, place }: Note): PathClaim | undefined {
  const first = citations.find((it) => isCheckable(it, place));
  if (!first || stances.every((stance) => stance === 'present')) return first;
  // A template keeps what is there apart from what is to come, so a vague plan does not take back a claim.
  const present = citations.find((it, at) => stances[at] === 'present' && isCheckable(it, place));
  if (present && !document.isFreeProse && !stances.includes('unmade')) return present;
  return expectedAt(first, place).some((file) => place.tree.isTracked(file)) ? first : undefined;
}

function isCheckable(citation: PathClaim, place: Place): boolean {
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
function expectedAt({ path: written, kind }: PathClaim, { tree, bases }: Place): string[] {
  const first = firstNameOf(written);
  const isFromNote = kind === 'named' || kind === 'link';
  const starts = bases.filter(
    (base, index) => (isFromNote && index === 0) || (first !== '..' && tree.hasSubfolder(base, first)),
  );
  const above = isFromNote ? undefined : /^(?:\.\.\/)+[^/]*/.exec(written)?.[0];
  if (above && tree.hasFolder(path.join(bases[0]!, above))) starts.push(bases[0]!);
  return starts.map((base) => path.join(base, written)).filter((file) => tree.contains(file));
}

/** Chinese and Japanese put no space before a name, so the words before it may have been read as its start. */
function isRunOn(written: string, { tree, bases }: Place): boolean {
  const starts = Array.from(written.matchAll(/[\u3000-\u9fff\uff00-\uffef]/g), ({ index }) => index + 1);
  return starts.some((start) => bases.some((base) => tree.has(path.join(base, written.slice(start)))));
}

/** Whether it is the end of a longer path, or no path at all. */
function isElsewhere(citation: PathClaim, place: Place): boolean {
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
function isOutOfSight(citation: PathClaim, place: Place): boolean {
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
