import { looksRandom } from './randomness.ts';
import { matchAt, type Secret } from './secret.ts';

const header = /BEGIN [A-Z\d ]{0,24}(?:PRIVATE KEY(?: BLOCK)?|Static key V1) ?-*|Private-Lines: \d+/g;

/** Between two lines of a key: line ends, real or escaped, and the marks of a quote, a comment or a string. */
const lineBreak =
  /(?:[\s>"'`,#]|\\{1,2}[rn]|<br ?\/?>|\+(?=\s)|\/\/ |(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,80}){0,200}/y;
const bodyLine = /[A-Za-z\d+/=]+/y;

/** A key file's first bytes in Base64, for a body that was pasted without its header: PKCS #8 or #1, EC, OpenSSH. */
const bareBody =
  /MII[A-Za-z\d+/]{3}IBA(?:DANBgkqhkiG9w0BAQEFAASC|AKC|AKB)|MC4CAQAwBQYDK2V|MIGHAgEAMBMG|MHcCAQEEI|b3BlbnNzaC1rZXktdjE/;

/** The bodies of PEM, OpenSSH, PGP and PuTTY private keys, even when the end is cut off. */
export function findPrivateKeys(text: string): Secret[] {
  const found: Secret[] = [];
  if (!text.includes('BEGIN ') && !text.includes('Private-Lines')) return found;
  header.lastIndex = 0;
  while (header.test(text)) {
    const key = readBody(text, header.lastIndex + matchAt(lineBreak, text, header.lastIndex).length);
    if (!key) continue;
    found.push(key);
    header.lastIndex = key.end;
  }
  return found;
}

/** A key without a header, if one starts in this run of token characters. */
export function findBareKey(text: string, run: string, offset: number): Secret | undefined {
  const index = run.length < 60 ? -1 : run.search(bareBody);
  return index < 0 ? undefined : readBody(text, offset + index);
}

function readBody(text: string, start: number): Secret | undefined {
  let end = start;
  let position = start;
  let length = 0;
  let isRandom = false;
  for (let line; (line = matchAt(bodyLine, text, position));) {
    const lineEnd = position + line.length;
    // The last line may be short, but is then not the first word of a sentence or a label.
    if (line.length < 16 && (length === 0 || /^(?: [^-=]|:|-[A-Z])/.test(text.slice(lineEnd, lineEnd + 2)))) break;
    isRandom ||= looksRandom(line) && !/x{8}/i.test(line);
    length += line.length;
    end = lineEnd;
    position = end + matchAt(lineBreak, text, end).length;
    if (line.length < 16 && text[position] !== '=') break;
  }
  return isRandom && length >= 40 ? { kind: 'private key', start, end } : undefined;
}
