import { destinationOf, type FileChange, type Replacement } from './clients/calls.ts';

/**
 * What a tool call would leave at a path. It is `unknown` when an edit does not fit exactly. Clients then try looser
 * matches of their own, which are not imitated: the fragments are checked, and afterwards the file itself.
 */
export type Outcome =
  { kind: 'written'; text: string } | { kind: 'absent' } | { kind: 'unknown'; inserted: string; removed: string };

/** Gives a file's text on disk, or `undefined` when there is no such file. */
export type ReadText = (file: string) => string | undefined;

/** Works out what `changes` leave at `file`. It reads only that file, and any that is moved onto it. */
export function predictWrite(changes: FileChange[], file: string, readText: ReadText): Outcome {
  const sources = new Set([file]);
  for (const change of changes.toReversed()) if (sources.has(destinationOf(change))) sources.add(change.path);
  const relevant = changes.filter((change) => sources.has(change.path));

  const outcomes = new Map<string, Outcome | undefined>();
  const current = (at: string): Outcome | undefined => {
    if (outcomes.has(at)) return outcomes.get(at);
    const text = readText(at);
    return text === undefined ? { kind: 'absent' } : { kind: 'written', text };
  };

  for (const change of relevant) {
    const outcome = applyChange(change, current(change.path));
    const destination = destinationOf(change);
    if (destination !== change.path) outcomes.set(change.path, { kind: 'absent' });
    outcomes.set(destination, outcome);
  }
  return current(file) ?? { kind: 'unknown', ...fragmentsOf(relevant) };
}

/** `undefined`, given or returned, stands for a text that could not be worked out. */
function applyChange(change: FileChange, before: Outcome | undefined): Outcome | undefined {
  if (change.type === 'delete') return { kind: 'absent' };
  if (change.type === 'move') return before;
  const old = before?.kind === 'written' ? before.text : '';
  if (change.type === 'write') {
    return { kind: 'written', text: change.keepsLineEnds ? withLineEndsOf(old, change.text) : change.text };
  }
  if (!before) return undefined;

  const bom = old.startsWith('\uFEFF') ? '\uFEFF' : '';
  const body = toLf(old.slice(bom.length));
  const edited = change.type === 'append' ? body.replace(/(?<=[^\n])$/, '\n') + change.text : replaceText(body, change);
  return edited === undefined ? undefined : { kind: 'written', text: bom + withLineEndsOf(old, edited) };
}

function replaceText(text: string, { oldText, newText, count }: Replacement): string | undefined {
  // An empty search text is how the edit tools create a file.
  if (oldText === '') return text.trim() === '' ? toLf(newText) : undefined;
  const parts = text.split(toLf(oldText));
  const found = parts.length - 1;
  return found > 0 && (count === 'any' || count === found) ? parts.join(toLf(newText)) : undefined;
}

/** A line that an edit only quotes is not removed. */
function fragmentsOf(changes: FileChange[]): { inserted: string; removed: string } {
  const inserted = changes.flatMap((it) => (it.type === 'replace' ? it.newText : 'text' in it ? it.text : []));
  const removed = changes.flatMap((change) => {
    if (change.type !== 'replace') return [];
    const [old, kept] = [toLf(change.oldText).split('\n'), new Set(toLf(change.newText).split('\n'))];
    return old.filter((line) => !kept.has(line));
  });
  return { inserted: toLf(inserted.join('\n')), removed: removed.join('\n') };
}

function toLf(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/** Converts to CRLF when most lines of `model` end that way. */
function withLineEndsOf(model: string, text: string): string {
  const crlfCount = model.split('\r\n').length - 1;
  const lineCount = model.split('\n').length - 1;
  return crlfCount * 2 > lineCount ? toLf(text).replaceAll('\n', '\r\n') : text;
}
