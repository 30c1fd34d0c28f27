import { applyHunks } from './apply-patch.ts';
import { destinationOf, type FileChange, type Hunk, type Replacement } from './changes.ts';

/**
 * What a tool call would leave at a path. It is `unknown` when an edit does not fit the file. Clients then try looser
 * matches of their own, so the fragments still need checking. A line that an edit only quotes stands in both.
 */
export type Outcome =
  | { kind: 'written'; text: string }
  | { kind: 'absent'; movedTo?: string }
  | { kind: 'unknown'; inserted: string; removed: string };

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
    if (destination !== change.path) outcomes.set(change.path, { kind: 'absent', movedTo: destination });
    outcomes.set(destination, outcome);
  }
  return current(file) ?? { kind: 'unknown', inserted: fragments(relevant, '+'), removed: fragments(relevant, '-') };
}

/** `undefined`, given or returned, stands for a text that could not be worked out. */
function applyChange(change: FileChange, before: Outcome | undefined): Outcome | undefined {
  if (change.type === 'delete') return { kind: 'absent' };
  const old = before?.kind === 'written' ? before.text : '';
  if (change.type === 'write') {
    return { kind: 'written', text: change.keepsLineEnds ? withLineEndsOf(old, change.text) : change.text };
  }
  if (!before || (change.type === 'patch' && before.kind === 'absent')) return undefined;

  const bom = old.startsWith('\uFEFF') ? '\uFEFF' : '';
  const body = toLf(old.slice(bom.length));
  const edited = change.type === 'patch' ? applyHunks(body, change.hunks) : replaceText(body, change);
  return edited === undefined ? undefined : { kind: 'written', text: bom + withLineEndsOf(old, edited) };
}

function replaceText(text: string, { oldText, newText, count }: Replacement): string | undefined {
  // An empty search text is how the edit tools create a file.
  if (oldText === '') return text.trim() === '' ? toLf(newText) : undefined;
  const parts = text.split(toLf(oldText));
  const found = parts.length - 1;
  return found > 0 && (count === 'any' || count === found) ? parts.join(toLf(newText)) : undefined;
}

function fragments(changes: FileChange[], sign: '+' | '-'): string {
  const signed = (hunk: Hunk) => hunk.lines.filter((line) => line.sign === sign).map((line) => line.text);
  const texts = changes.flatMap((change) => {
    if (change.type === 'patch') return change.hunks.flatMap(signed);
    if (change.type === 'replace') return sign === '+' ? change.newText : change.oldText;
    return change.type === 'write' && sign === '+' ? change.text : [];
  });
  return toLf(texts.join('\n'));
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
