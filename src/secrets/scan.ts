import { matchesOf } from '../base/text.ts';
import { findAppTokens, findInCommands, findInConnections } from './commands.ts';
import { findWebTokens, findWrapped } from './encoded.ts';
import { unescape } from './escapes.ts';
import { findInHeaders } from './headers.ts';
import { findLabelled } from './labelled.ts';
import { findLabels } from './labels.ts';
import { findEmailPairs } from './pairs.ts';
import { findBareKey, findPrivateKeys } from './private-keys.ts';
import type { Secret } from './secret.ts';
import { findInColumns } from './tables.ts';
import { findTokens } from './tokens.ts';
import { findInUrls } from './urls.ts';

export type { Secret };

/** Finds the secrets in a text: sorted, not overlapping, each covering the whole value and not its label. */
export function findSecrets(source: string): Secret[] {
  const { text, toSource } = unescape(source);
  const labels = findLabels(text);
  // Most specific first: of two findings that start together, the first gives the kind.
  const found = [
    findPrivateKeys(text),
    findByShape(text),
    findInUrls(text),
    findInHeaders(text),
    findInCommands(text),
    findInConnections(text),
    findAppTokens(text),
    findLabelled(text, labels),
    findInColumns(text, labels),
    findEmailPairs(text),
  ];
  return merge(found.flat()).map(({ kind, start, end }) => ({ kind, start: toSource(start), end: toSource(end) }));
}

/** Sixteen or more token characters. Spelt out, so that the engine can skip ahead, it is over twice as fast as `{16,}`. */
const longRun = new RegExp(`${/[\w+/=.~:%$-]/.source.repeat(16)}+`, 'g');

/** Secrets that need no context. One pass finds the few runs of token characters that are long enough. */
function findByShape(text: string): Secret[] {
  const found: Secret[][] = [];
  let keyEnd = 0;
  for (const { 0: written, index } of matchesOf(longRun, text)) {
    if (index < keyEnd || !/[\dA-Z]|[_-][a-z]{16}/.test(written)) continue;
    const run = written.endsWith('...') ? written : written.replace(/(?:[.:]|--)$/, '');
    const key = findBareKey(text, run, index);
    keyEnd = key?.end ?? keyEnd;
    found.push(
      key ? [key] : [],
      findTokens(text, run, index),
      findWebTokens(run, index),
      findWrapped(run, index, findSecrets),
    );
  }
  return found.flat();
}

/** Overlapping findings become one that covers them all. */
function merge(found: Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}
