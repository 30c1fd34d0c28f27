import { matchesOf } from '../base/text.ts';
import { isRealKey, isRealPassword } from './look.ts';
import { type Secret, spanAtEnd } from './secret.ts';

/** The password runs to the last `@` before a host, since people do not escape the marks in it. */
const userInfo = /:\/\/([^\s:/@`]{0,128})(?::([^\s`]{1,256}))?@(?=[\w[$<{*-])/y;
const portAndPath = /^\d+(?:[/?#,]|$)|:\/\//;

/** Addresses whose last part is all that it takes to post to them. */
const webhooks: [host: string, path: RegExp][] = [
  ['hooks.slack.com/', /^(?:services|workflows|triggers)\/(?:[A-Z\d]+\/){2,3}([A-Za-z\d]{20,})/],
  ['/api/webhooks/', /^\d+\/([\w-]{30,})/],
  ['/bot/v2/hook/', /^([\w-]{30,})/],
  ['/bot/hook/', /^([\w-]{30,})/],
  ['/IncomingWebhook/', /^([\w/-]{30,})/],
  ['hooks.zapier.com/hooks/catch/', /^\d+\/(\w{6,})/],
  ['/integrations/deploy/', /^\w+\/(\w{10,})/],
  ['api.render.com/deploy/', /^[\w-]+\?key=([\w-]{8,})/],
  ['/build_hooks/', /^(\w{20,})/],
  ['/with/key/', /^([\w-]{20,})/],
  ['.infura.io/', /^(?:ws\/)?v3\/(\w{32})/],
  ['.alchemy.com/v2/', /^([\w-]{20,})/],
  ['api.day.app/', /^(\w{20,})/],
  ['/hooks/', /^([A-Za-z\d]{17}\/[\w-]{40,}|[A-Za-z\d]{24,}(?![\w./-]))/],
  ['/webhook/', /^([A-Za-z\d-]{24,})(?![\w/-])/],
];

/** Parameters that carry a credential only in an address. Names such as `token` count anywhere. */
const signedParameter =
  /[?&;](?:sig|[\w-]{0,8}[Ss]ignature|sign|key|code(?==.{50})|ak|jwt|apiid|appid)=([\w%+/=.~-]{20,})/g;

/** Credentials in addresses: before the host, in a webhook's path or in the query. */
export function findInUrls(text: string): Secret[] {
  const found: Secret[] = [];
  let addressEnd = 0;
  for (let index = text.indexOf('://'); index >= 0; index = text.indexOf('://', index + 3)) {
    const credentials = findUserInfo(text, index);
    if (credentials) found.push(credentials);
    if (index < addressEnd) continue;
    const rest = /[!#-&*-;=?-_a-~]*/y;
    rest.lastIndex = index;
    const address = rest.exec(text)?.[0] ?? '';
    addressEnd = index + address.length;
    if (address.length > 30) for (const secret of findInAddress(address, index)) found.push(secret);
  }
  return found;
}

function findUserInfo(text: string, index: number): Secret | undefined {
  const ahead = text.slice(index, index + 400);
  if (!ahead.includes('@')) return undefined;
  // Only the next address may not lend its "@" to this one.
  const next = ahead.indexOf('://', 3);
  userInfo.lastIndex = 0;
  const [, user = '', written = ''] = userInfo.exec(next < 0 ? ahead : ahead.slice(0, next)) ?? [];
  const password = written.replace(/@[\w.-]+(?::\d+)?[/?].*/, '');
  const userStart = index + 3;
  const start = userStart + user.length + 1;
  if (!portAndPath.test(password.replace(/^\d{6,}$/, '')) && isRealPassword(password)) {
    return { kind: 'password in a URL', start, end: start + password.length };
  }
  // A Sentry DSN has the same shape, and is public.
  const isToken =
    user.length >= 20 &&
    !user.includes('.') &&
    isRealKey(user) &&
    !/^[^\s]*?(?:sentry|ingest|@[\w.:-]+\/\d+\b)/.test(ahead);
  return isToken ? { kind: 'token in a URL', start: userStart, end: start - 1 } : undefined;
}

function findInAddress(address: string, offset: number): Secret[] {
  const found: Secret[] = [];
  for (const [host, path] of webhooks) {
    const pathStart = address.indexOf(host) + host.length;
    const match = pathStart >= host.length && path.exec(address.slice(pathStart));
    if (match && match[1] && (isRealKey(match[1]) || (match[1].length < 12 && isRealPassword(match[1])))) {
      found.push({ kind: 'secret in a URL', ...spanAtEnd(match, match[1], offset + pathStart) });
    }
  }
  if (!address.includes('=')) return found;
  for (const match of matchesOf(signedParameter, address)) {
    const value = match[1] ?? '';
    if (isRealKey(value)) found.push({ kind: 'secret in a URL', ...spanAtEnd(match, value, offset) });
  }
  return found;
}
