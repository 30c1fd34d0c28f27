import { matchesOf } from '../base/text.ts';
import { looksRandom } from './randomness.ts';
import type { Secret } from './secret.ts';
import { isStandInKey } from './stand-ins.ts';

const webToken = /(?<![\w-])eyJ[\w-]{8,}={0,2}\.([\w-]*)={0,2}\.([\w.-]{16,})/g;

/** Claims of tokens that are meant to be seen: the usual example, and Supabase's browser and demo keys. */
const publicClaims = /"sub": ?"1234567890"|"role": ?"anon"|"iss": ?"(?:supabase-demo|joe)"/;

/** The text that a Base64 value holds, or nothing if it holds other data. */
export function decodeBase64(value: string): string | undefined {
  const decoded = Buffer.from(value, 'base64').toString('latin1');
  return /[^ -~\t\r\n]/.test(decoded) ? undefined : decoded;
}

/** Signed or encrypted JSON Web Tokens in a run of token characters. */
export function findWebTokens(run: string, offset: number): Secret[] {
  if (!run.includes('eyJ')) return [];
  return matchesOf(webToken, run)
    .filter(({ 1: claims = '', 2: signature = '', index }) => {
      const isPublic = publicClaims.test(decodeBase64(claims) ?? '') || run.endsWith('pk.', index);
      return !isPublic && looksRandom(signature) && !isStandInKey(signature);
    })
    .map(({ 0: token, index }) => ({
      kind: 'JSON Web Token',
      start: offset + index,
      end: offset + index + token.length,
    }));
}

/** Base64 that wraps a secret, as in a kubeconfig or a Kubernetes Secret. */
export function findWrapped(run: string, offset: number, scan: (text: string) => Secret[]): Secret[] {
  if (run.length < 40) return [];
  return matchesOf(/[A-Za-z\d+/]{40,}={0,2}/g, run).flatMap(({ 0: value, index }) => {
    const decoded = run[index - 1] === '.' ? undefined : decodeBase64(value);
    const [inner] = decoded ? scan(decoded) : [];
    return inner ? [{ kind: inner.kind, start: offset + index, end: offset + index + value.length }] : [];
  });
}
