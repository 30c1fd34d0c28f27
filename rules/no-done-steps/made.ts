// The files and symbols that open steps ask for, and that the project has.
import path from 'node:path';
import { parseFields } from '../../src/base/fields.ts';
import { groupBy } from '../../src/base/groups.ts';
import { once } from '../../src/base/memo.ts';
import { lastNameOf } from '../../src/base/paths.ts';
import { escapeRegExp, type Span } from '../../src/base/text.ts';
import type { Claims } from '../../src/claims/claims.ts';
import { commandsInCode } from '../../src/claims/commands.ts';
import { isPlaced, requestAt } from '../../src/claims/requests.ts';
import { codeOf, declares, type Use } from '../../src/evidence/code.ts';
import { dependenciesOf, isSource } from '../../src/project/file-kinds.ts';
import type { Note } from '../../src/project/note.ts';
import { filesCalled, type Tree } from '../../src/project/tree.ts';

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

export function madeFiles(note: Note): Made[] {
  const { claims, place, git } = note;
  const { tree } = place;
  const paths = claims.paths().slice(0, MOST_NAMES);
  const later = once(() => new Set(git.laterFiles().map(lastNameOf)));
  return paths.flatMap(({ path: name, span }) => {
    const [file, another] = /\.|\/$/.test(name) ? filesCalled(name, place) : [];
    if (!file) return [];
    const request = requestAt(claims, span);
    const mayBeLater = later().has(lastNameOf(name)) && claims.isInOpenStep(span);
    if (!request && !mayBeLater) return [];
    const placed = isPlaced(claims.at(span));
    if (name.endsWith('/') && tree.hasFolderEndingIn(file))
      return request === 'create' && !placed ? { span, name, file: name, isLater: false } : [];
    const text = another ? undefined : tree.linesOf(file)?.join('\n');
    // What git ignores, such as local settings, is to be made in every clone.
    if (!text?.trim() || tree.repository?.isIgnored(tree.absolute(file))) return [];
    // "Create `index.ts` in `lib/`" is not about the one at the top.
    if (!name.includes('/') && placed) return [];
    const isAsked = request === 'create' || (request === 'add' ? !placed : request && !STUB.test(text));
    const isNew = (): boolean =>
      !git.hadFile(file) && tree.repository!.fileAt('HEAD', tree.absolute(file)) !== undefined;
    const mentions = paths.filter((it) => it.path === name);
    const isLater = !isAsked && mayBeLater && isOnlyInSteps(mentions, claims) && isNew();
    return isAsked || isLater ? { span, name, file, isLater } : [];
  });
}

export function madeSymbols({ claims, place, git }: Note): Made[] {
  const all = claims.symbols().slice(0, MOST_NAMES);
  const code = all.length > 0 ? codeOf(place.tree) : undefined;
  const byName = groupBy(all, ({ name }) => name);
  const asked = all.flatMap((symbol, at) => {
    // In `Store.load`, it is the last name that is asked for.
    if (!code || all[at + 1]?.span === symbol.span) return [];
    const request = requestAt(claims, symbol.span);
    const mayBeNew = git.hasLaterSource() && symbol.kind !== 'word' && isOnlyInSteps(byName.get(symbol.name)!, claims);
    return request || mayBeNew ? { ...symbol, request } : [];
  });
  const usesOf = asked.length > 0 ? code!.usesOf(asked.map(({ name }) => name)) : undefined;
  const declared = asked.flatMap(({ name, span, request }) => {
    const cited = claims.pathsWithin(claims.at(span).block).filter((it) => isSource(it.path));
    const files = cited.flatMap((it) => filesCalled(it.path, place));
    const use = usesOf?.(name).find(
      (it) => isSource(it.file) && declares(it.line, name) && (cited.length === 0 || files.includes(it.file)),
    );
    // "Add `Spinner` to the page" puts a thing to use.
    const isAsked = request && (request !== 'add' || cited.length > 0 || !isPlaced(claims.at(span)));
    return use && !isStub(use, place.tree) ? { name, span, file: use.file, isLater: !isAsked } : [];
  });
  const doubtful = git.hasLaterSource() ? declared.filter(({ isLater }) => isLater).map(({ name }) => name) : [];
  const usesThen = doubtful.length > 0 ? code!.usesOf(doubtful, git.commit()!.id) : undefined;
  return declared.filter(({ name, isLater }) => !isLater || usesThen?.(name).length === 0);
}

/** Else the thing may have been there, uncommitted, when the note was written. */
function isOnlyInSteps(mentions: { span: Span }[], claims: Claims): boolean {
  return mentions.every(({ span }) => claims.isInOpenStep(span) && claims.stanceOf(span) !== 'present');
}

function isStub({ file, line }: Use, tree: Tree): boolean {
  const lines = tree.linesOf(file) ?? [];
  const at = lines.indexOf(line.replace(/\r$/, ''));
  const body = lines.slice(at, at + STUB_LINES);
  const end = body.findIndex((it) => it.trim() === '');
  return at < 0 || STUB.test(body.slice(0, end < 0 ? undefined : end).join('\n'));
}

/** The ways to add a dependency, and the manifest that each writes. */
const ADDS =
  /^(?:(?<js>npm (?:install|i|add)|(?:pnpm|yarn|bun) (?:add|install))|(?<py>(?:uv|poetry|pdm) add)|cargo add) /;

/** The packages that an open step adds, where the manifest has them all. A version asks for more than that. */
export function addedDependencies({ claims, place, document }: Note): Made[] {
  return commandsInCode(document.markdown, / (?:add|install|i) /).flatMap(({ words, span, within, folder }) => {
    const call = ADDS.exec(`${words.join(' ')} `);
    const { js, py } = call?.groups ?? {};
    const names = words.slice(2).filter((it) => !/^(?:-[DSE]|--(?:save[\w-]*|dev))$/.test(it));
    if (!call || names.length === 0 || !names.every((it) => /^(?:@[\w.-]+\/)?\w[\w.-]*$/.test(it))) return [];
    const file = place.tree.relative(
      path.join(place.home, folder, js ? 'package.json' : py ? 'pyproject.toml' : 'Cargo.toml'),
    );
    const text = claims.isInOpenStep(within) ? (place.tree.linesOf(file)?.join('\n') ?? '') : '';
    const has = (name: string): boolean =>
      js
        ? Object.hasOwn(dependenciesOf(parseFields(text)), name)
        : new RegExp(`^\\s*"?${escapeRegExp(name)}(?: ?[=<>~[]|",)`, 'im').test(text);
    return names.every(has) ? { span, name: names[0]!, file, isLater: false } : [];
  });
}
