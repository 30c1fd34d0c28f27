import { groupBy } from '../base/groups.ts';
import { matchesOf } from '../base/text.ts';
import { decodeBase64 } from './encoded.ts';
import { isPublicId, isRealKey } from './look.ts';
import { markedShapes, providers } from './providers.ts';
import { isDigest, looksRandom, roughness } from './randomness.ts';
import { lineBefore, matchAt, type Secret } from './secret.ts';
import { isStandInKey } from './stand-ins.ts';
import { aboutWords, notSecretWords } from './vocabulary.ts';

interface Prefix {
  kind: string;
  prefix: string;
  tail?: RegExp;
}

const listed = providers.flatMap(([kind, list, tail]) =>
  list.split(' ').map((prefix): Prefix => ({ kind, prefix, tail })),
);
/** By their first two characters. */
const prefixes = groupBy(listed, ({ prefix }) => prefix.slice(0, 2));

const wordStart = /(?<![A-Za-z\d])[A-Za-z\d]/g;
const anyTail = /^[\w+/=.:%-]{20}/;
const wholeTail = /[\w+=.~%-]*(?:[/:][\w+/=.~%-]+)?/y;

/** A name, then a long unbroken tail. */
const unknownToken = /(?<![\w/.+%-])((?:[A-Za-z][A-Za-z\d]{1,11}[_-]){1,3})([A-Za-z\d]{20}[\w-]*)/g;
const tellingPrefix = /(?:^|[_-])(?:[a-z]?sk|ak|pat|key|apikey|token|tok|tkn|secret|sec|api|live)[_-]/i;

/** What stands between a key ID and its secret when the two are written as a pair. */
const towardsSecret =
  /[`"'*]{0,2}(?:[ \t]{0,8}[,/:|，、\n][ \t]{0,8}| \\\n +--?[\w-]{1,24}[ =]| [a-z]{3,4} | )[`"'*]{0,2}/y;

/** Tokens that give themselves away, in one run of token characters that starts at `offset` in the text. */
export function findTokens(text: string, run: string, offset: number): Secret[] {
  const found: Secret[] = [];
  wordStart.lastIndex = 0;
  while (wordStart.test(run)) {
    const start = wordStart.lastIndex - 1;
    const provider = providerAt(run, start);
    if (!provider) continue;
    const tailStart = start + provider.prefix.length;
    const isKeyId = provider.kind.endsWith(' ID');
    const tail = matchAt(isKeyId ? /\w*/y : wholeTail, run, tailStart);
    const end = offset + tailStart + tail.length;
    found.push({ kind: provider.kind, start: offset + start, end });
    if (isKeyId) found.push(...findPairedSecret(text, end));
    wordStart.lastIndex = end - offset;
  }
  if (run.length < 24 || !/\d|[a-z][A-Z]/.test(run)) return found;
  return [...found, ...findMarked(run, offset), ...findUnknown(text, run, offset)];
}

function providerAt(run: string, start: number): Prefix | undefined {
  let best: Prefix | undefined;
  for (const candidate of prefixes.get(run.slice(start, start + 2)) ?? []) {
    const { prefix, tail: shape } = candidate;
    if (!run.startsWith(prefix, start) || prefix.length < (best?.prefix.length ?? 0)) continue;
    const tail = run.slice(start + prefix.length, start + prefix.length + 100);
    if (!(shape ?? anyTail).test(tail)) continue;
    // A prefix that no word starts with needs less proof than "sk-".
    const isRandom = prefix.length > 3 && !/[a-z]{5}[_-]/.test(tail) ? roughness(tail) > 0.25 : false;
    if ((isRandom || looksRandom(tail)) && !isStandInKey(prefix + tail)) best = candidate;
  }
  return best;
}

function findPairedSecret(text: string, idEnd: number): Secret[] {
  const start = idEnd + matchAt(towardsSecret, text, idEnd).length;
  const value = matchAt(/[A-Za-z\d+/]{30,64}={0,2}(?![\w=])/y, text, start);
  return isRealKey(value)
    ? [{ kind: 'secret access key', start, end: start + value.length }]
    : findSecretFlag(text, idEnd);
}

/** The flag that takes the secret may stand anywhere in the command that has the ID. */
function findSecretFlag(text: string, idEnd: number): Secret[] {
  const from = idEnd - lineBefore(text, idEnd, 200).length;
  const line = text.slice(from, idEnd) + matchAt(/[^\n`]{0,200}/y, text, idEnd);
  return matchesOf(/(?<= --?[\w-]{1,24}[ =]["']?)[A-Za-z\d+/]{30,64}={0,2}(?![\w=./-])/g, line).flatMap(
    ({ 0: value, index }) =>
      isRealKey(value) ? { kind: 'secret access key', start: from + index, end: from + index + value.length } : [],
  );
}

function findMarked(run: string, offset: number): Secret[] {
  if (run.length < 36 || !/[A-Za-z\d]{8}/.test(run)) return [];
  return markedShapes
    .filter(([, mark]) => run.includes(mark))
    .flatMap(([kind, , shape]) =>
      matchesOf(shape, run)
        .filter(([token]) => looksRandom(token) && !isStandInKey(token))
        .map(({ 0: token, index }) => ({ kind, start: offset + index, end: offset + index + token.length })),
    );
}

/** Tokens of providers that the table does not know. Ids look the same, so the prefix or the length must tell. */
function findUnknown(text: string, run: string, offset: number): Secret[] {
  if (!/[_-][A-Za-z\d]{20}/.test(run)) return [];
  const found: Secret[] = [];
  for (const { 0: token, 1: prefix = '', 2: tail = '', index } of matchesOf(unknownToken, run)) {
    const start = offset + index;
    const isFileName = /^\.[a-z]/.test(run.slice(index + token.length, index + token.length + 2));
    if (isFileName || isPublicId(token) || !isTokenLike(prefix, tail) || !isRealKey(tail)) continue;
    const name = lineBefore(text, start, 24).replace(/[ :：=`"'*]{1,6}$/, '');
    if (
      aboutWords.ends(name) ||
      name.endsWith('-verification') ||
      aboutWords.occursIn(prefix) ||
      notSecretWords.occursIn(`${name} ${prefix}`)
    )
      continue;
    found.push({ kind: 'key or token', start, end: start + token.length });
  }
  return found;
}

function isTokenLike(prefix: string, tail: string): boolean {
  // "api-" or "live-" before a hash is how images and buckets are named.
  if (isDigest(tail)) return tellingPrefix.test(prefix) && !/^(?:api|live)-$|-api-$/.test(prefix);
  const isLongMix = tail.length >= 32 && /[a-z][A-Z]/.test(tail) && !decodeBase64(tail);
  return tellingPrefix.test(prefix) || (isLongMix && /^\w{2,8}?[_-]/.test(prefix));
}
