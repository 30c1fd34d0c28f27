import { matchesOf } from '../base/text.ts';
import { decodeBase64 } from './encoded.ts';
import { isRealKey, isRealPassword } from './look.ts';
import { type Secret, spanAtEnd } from './secret.ts';

const header =
  /(?:\b[Bb]asic |"auth": ?"|[Aa]uthorization\W{1,5}[A-Za-z-]{2,16} )([\w+/.~:-]{8,}=*)|[Cc]ookie(?:["'*]{0,2} ?[:：=]| (?=["']))[ "'`*]{0,4}(\w[^\n`]*)|(?:SESS(?:ION)?ID|SESSDATA|sessionid|[._]sid|_session|\bsession)=([\w%+/.:-]{16,}=*)/g;

/** Every match of `header` holds one of these, which are quicker to search for. */
const traceOfHeader = /asic |horiz|ookie|"auth"/;
const longValue = /=[\w%+/.:-]{16}/;

/** Cookies of analytics and preferences let nobody in. */
const harmlessCookie = /^(?:_g|_fb|_hj|_pk|ajs_|Hm_|amp|mp_|ph_|path|domain|expires)/i;

/** Credentials in `Authorization` headers of any scheme, and session cookies. */
export function findInHeaders(text: string): Secret[] {
  const found: Secret[] = [];
  if (!traceOfHeader.test(text) && !longValue.test(text)) return found;
  for (const match of matchesOf(header, text)) {
    const [written, credentials, cookies = '', session] = match;
    if (
      credentials &&
      (/^(?:basic|"auth")/i.test(written) ? isRealLogin(credentials) : isRealCredentials(credentials))
    ) {
      found.push({ kind: 'authorization header', ...spanAtEnd(match, credentials) });
    }
    if (session && isRealKey(session)) found.push({ kind: 'session cookie', ...spanAtEnd(match, session) });
    for (const cookie of matchesOf(/(?<![\w.-])([\w.-]+)=([^\s;"']+)/g, cookies)) {
      const [, name = '', value = ''] = cookie;
      if (harmlessCookie.test(name) || value.length < 16 || !isRealKey(value)) continue;
      found.push({ kind: 'session cookie', ...spanAtEnd(cookie, value, spanAtEnd(match, cookies).start) });
    }
  }
  return found;
}

function isRealCredentials(value: string): boolean {
  // The colon in a web token's JSON header parts no user from a password.
  return !value.startsWith('eyJ') && decodeBase64(value)?.includes(':') ? isRealLogin(value) : isRealKey(value);
}

/** Base64 of `user:password`, or of a key with an empty password. */
function isRealLogin(value: string): boolean {
  const login = decodeBase64(value);
  if (!login?.includes(':')) return value.length >= 20 && isRealKey(value);
  const colon = login.indexOf(':');
  return isRealPassword(login.slice(colon + 1)) || isRealKey(login.slice(0, colon));
}
