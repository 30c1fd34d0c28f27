import path from 'node:path';
import tools from '../../schemas/data/tools.json' with { type: 'json' };
import type { Document } from '../../src/read/document.ts';
import type { Subject } from '../../src/project/subject.ts';
import { lastAtOrBefore } from '../../src/base/text.ts';
import { type Citation, citationsOf } from '../../src/claims/citations.ts';
import { stanceAt } from '../../src/claims/mentions.ts';
import { fold, foldersUpFrom, type Place, placeOf } from '../../src/project/tree.ts';

const FEWEST_IN_FOREIGN_TREE = 3;

export interface MissingPath extends Citation {
  /** The one file of the same name elsewhere in the project, from its root. */
  namesake?: string;
}

/** Makes a test of whether the document cites a file, which is given from the repository's root. Reads no disk. */
export function citesFile(document: Document, subject: Subject): (file: string) => boolean {
  const { tree, bases } = placeOf(subject);
  const written = citationsOf(document).map((it) => it.path);
  const cited = new Set(written.flatMap((it) => bases.map((base) => tree.relative(path.join(base, it)))));
  for (const { value } of document.markdown.codeSpans) cited.add(value);
  const tails = new Set(written);
  const names = new Set(written.map(nameOf));
  return (file) => cited.has(file) || (names.has(nameOf(file)) && tailsOf(file).some((tail) => tails.has(tail)));
}

/** The files that the document speaks of as being there, and that are not. Each once, at its first such mention. */
export function missingPaths(document: Document, subject: Subject): MissingPath[] {
  if (!subject.project.readsRepository) return [];
  const place = placeOf(subject);
  const { tree } = place;
  const mentions = new Map<string, Citation[]>();
  // A task index has a rule of its own.
  const indexed = document.withRole('task-entry').map(({ span }) => span);
  const indexStarts = indexed.map(({ start }) => start);
  for (const it of citationsOf(document)) {
    if (it.span.start < (indexed[lastAtOrBefore(indexStarts, it.span.start)]?.end ?? 0)) continue;
    if (!mentions.get(it.path)?.push(it)) mentions.set(it.path, [it]);
  }

  const missing: MissingPath[] = [];
  for (const [written, citations] of mentions) {
    const checkable = citations.filter((it) => expectedAt(it, place).length > 0);
    // From the root down, since notes share their answers there.
    if (checkable.length === 0 || place.bases.findLast((base) => tree.has(path.join(base, written)))) continue;
    const current = checkable.filter(({ span }) => !document.isInEarlierEntry(span.start));
    const claim = current.length > 0 ? findClaim(current, document, place) : undefined;
    if (!claim || (claim.kind === 'named' ? isRunOn(written, place) : isAccountedFor(claim, place))) continue;
    const namesakes = tree.named(path.basename(written)).filter((it) => tree.has(path.join(tree.root, it)));
    missing.push({ ...claim, namesake: namesakes.length === 1 ? namesakes[0] : undefined });
  }
  return document.mixesTopics ? withoutForeignTrees(missing, place) : missing;
}

/** Several files in one folder, of which this project shows no trace, are another project's. */
function withoutForeignTrees(missing: MissingPath[], place: Place): MissingPath[] {
  if (missing.length < FEWEST_IN_FOREIGN_TREE) return missing;
  const { tree } = place;
  const byFolder = new Map<string, MissingPath[]>();
  for (const it of missing) {
    const [file] = expectedAt(it, place);
    const folder = file && foldersUpFrom(path.dirname(file)).findLast((above) => !tree.hasFolder(above));
    if (!folder || it.kind !== 'span' || it.namesake || tree.isTracked(file) || tree.repository?.wasChangedLately(file))
      continue;
    if (!byFolder.get(folder)?.push(it)) byFolder.set(folder, [it]);
  }
  const foreign = new Set([...byFolder.values()].filter((all) => all.length >= FEWEST_IN_FOREIGN_TREE).flat());
  return missing.filter((it) => !foreign.has(it));
}

/** Where the file would be. Nowhere for a path that leaves the project, or that does not start in it. */
function expectedAt({ path: written, kind }: Citation, { tree, bases }: Place): string[] {
  const [first = ''] = written.split('/', 1);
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

/** One mention as planned or deleted explains all the others. */
function findClaim(citations: Citation[], document: Document, place: Place): Citation | undefined {
  const [first] = citations as [Citation];
  if (first.kind === 'named') return first;
  const stances = citations.map(({ span }) => stanceAt(document, span));
  if (stances.includes('absent')) return undefined;
  if (stances.every((stance) => stance === 'present')) return first;
  // A template keeps what is there apart from what is to come, so a vague plan does not take back a claim.
  const present = citations[stances.indexOf('present')];
  if (present && !document.mixesTopics && !stances.includes('unmade')) return present;
  // Work to come may make a file, but not one that git has seen come and go.
  const { tree } = place;
  const wasThere = (file: string): boolean => tree.isTracked(file) || tree.repository?.wasChangedLately(file) === true;
  return expectedAt(first, place).some(wasThere) ? first : undefined;
}

/** Chinese and Japanese put no space before a name, so the words before it may have been read as its start. */
function isRunOn(written: string, { tree, bases }: Place): boolean {
  const starts = Array.from(written.matchAll(/[\u3000-\u9fff\uff00-\uffef]/g), ({ index }) => index + 1);
  return starts.some((start) => bases.some((base) => tree.has(path.join(base, written.slice(start)))));
}

function isAccountedFor(citation: Citation, place: Place): boolean {
  const { tree } = place;
  const extension = path.extname(citation.path).slice(1);
  // `src/config.load` names a function.
  if (citation.kind === 'span' && !tools.extensions.includes(extension) && !tree.extensions().has(extension))
    return true;

  const tail = `/${fold(citation.path.replace(/^(?:\.{0,2}\/)+/, ''))}`;
  const endsAlike = (file: string): boolean => fold(`/${file}`).endsWith(tail) && tree.has(path.join(tree.root, file));
  if (tree.named(path.basename(tail)).some(endsAlike)) return true;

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

function tailsOf(file: string): string[] {
  return file.split('/').map((_, index, names) => names.slice(index).join('/'));
}

function nameOf(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1);
}
