import { addTo } from '../base/groups.ts';
import { matchesOf } from '../base/text.ts';
import { isRealKey, isRealPassword, keyLook, passwordLook } from './look.ts';
import { lineBefore, type Secret } from './secret.ts';
import { readValue } from './value.ts';
import { Tie } from './weigh.ts';

/** Commands and calls, and what leads from each to its password. Flags such as `--password` count anywhere. */
const leads: [names: string, lead: RegExp, tie?: number][] = [
  ['mysql mysqldump mysqladmin mariadb 7z 7za rar unrar', / -p(?=\S)/],
  ['sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell rabbitmqadmin', / -p ?/],
  ['login unlock-keychain create-keychain', / -p[ =]/],
  ['redis-cli valkey-cli', / -a | AUTH /],
  ['sqlcmd bcp isql zip unzip ipmitool mosquitto_pub mosquitto_sub ssh-keygen', / -[PN] ?/],
  ['ldapsearch ldapadd ldapmodify ldapwhoami add-generic-password', / -w ?/],
  ['curl http https xh etcdctl', / (?:-[a-zA-Z]{0,4}[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =])["']?[^\s:"']*:(?!\/\/)/],
  ['smbclient rpcclient', / -U ?["']?[^\s%]+%/],
  ['xfreerdp', / \/p:/],
  ['snmpwalk snmpget', / -A /],
  ['oathtool', /^(?: -\S+)+ /],
  ['TOTP', /^\(/],
  ['secret', /^ set .*? (?:--body|-b|--value)[ =]/, Tie.linked],
  ['put-parameter', /^(?=.*SecureString).*? --value /, Tie.linked],
  ['sudo', /^ -S .*?<<< ?/, Tie.linked],
  ['jwt.sign jwt.verify jwt.encode jwt.decode', /^\([^()]{1,80}?, ?(?=["'])/, Tie.linked],
  ['lftp', / -u ["']?[^\s,]+,/],
  ['vault wandb', /^ (?:login|operator unseal) /],
  ['openssl', / -k /],
  ['htpasswd', /^ -\w*b\w*(?: -\w)* (?:\S+ ){1,2}(?=\S+(?: [|>]|$))/],
  ['add_user change_password', /^ \S+ /],
  ['net', /^ user \S+ | \/user:\S+ /],
  ['mc', /^ (?:alias set|config host add) \S+ \S+ \S+ /],
  ['sqlplus expdp impdp rman', / \w+\//],
  ['ConvertTo-SecureString', /^ (?:-String )?/],
  ['AUTH', /^ (?:default )?/],
  [
    'auth BasicAuth HTTPBasicAuth basic_auth basicAuth SetBasicAuth NetworkCredential login',
    /^ ?=? ?\([^,()]{1,64}, ?(?=["'])/,
  ],
  ['getConnection mysqli_connect PDO', /^\([^()]{1,160}, ?(?=["'][^"']+["'](?:\)|, ?["']\w+["']\)))/],
  [
    'echo printf',
    /^ (?:-n |["']?%s\S* )?["']?(?:\w+:)?(?=\S+ ?\|[^;]*(?:-stdin|sudo -S|chpasswd|--with-token|secret (?:set|put)))/,
  ],
];

const leadsByName = new Map<string, typeof leads>();
for (const entry of leads) for (const name of entry[0].split(' ')) addTo(leadsByName, name, entry);
const commandName = new RegExp(`\\b(?:${[...leadsByName.keys()].join('|')})(?=[ (=])`, 'g');

/** A command goes on past a line end only after a backslash. */
const commandEnd = /(?<!\\)\n|`| && /;
const REACH = 240;

/** Passwords that only their place in a command line or a call marks as such. */
export function findInCommands(text: string): Secret[] {
  const found: Secret[] = [];
  const names = matchesOf(commandName, text);
  names.forEach(({ 0: name, index }, position) => {
    const start = index + name.length;
    // A command that crowds in on another of its name takes over. A dotfile such as .htpasswd does not.
    const next = names[position + 1];
    const isTakenOver = next?.[0] === name && text[next.index - 1] !== '.';
    const rest = text.slice(start, Math.min(start + REACH, isTakenOver ? next.index : Infinity));
    const end = rest.search(commandEnd);
    for (const [, lead, tie = Tie.assigned] of leadsByName.get(name) ?? []) {
      const match = lead.exec(end < 0 ? rest : rest.slice(0, end));
      const value = match && readValue(text, start + match.index + match[0].length);
      if (!value || value.text.startsWith('-')) continue;
      const password = match[0].endsWith('/') ? withoutOracleHost(value.text) : value.text;
      if (Math.max(passwordLook(password), keyLook(password)) > tie)
        found.push({ kind: 'password', start: value.start, end: value.start + password.length });
    }
  });
  return found;
}

function withoutOracleHost(login: string): string {
  return login.replace(/@(?:[a-z/][^@]*|\d+\.[^@]*)$/i, '');
}

/** What follows the password in `user:password@host`, or precedes it in an Oracle address or a `.pgpass` line. */
const connectionMark = /@(?:tcp\(|unix\(|[\w.-]{2,64}:\d\d)|:thin:\w+\/|:(?:5432|5433|6432|\*):[\w*-]+:[\w*.-]+:/g;

/** Passwords in connection strings that have neither a scheme nor a label. */
export function findInConnections(text: string): Secret[] {
  const found: Secret[] = [];
  for (const { 0: mark, index } of matchesOf(connectionMark, text)) {
    const leads = !mark.startsWith('@');
    const written = leads
      ? withoutOracleHost(readValue(text, index + mark.length).text)
      : (/(?:^|[\s`"'=(])(?!jdbc:)[\w.-]+:(?!\/\/)(\S+)$/.exec(lineBefore(text, index, 80))?.[1] ?? '');
    const start = leads ? index + mark.length : index - written.length;
    if (isRealPassword(written) || isRealKey(written))
      found.push({ kind: 'password', start, end: start + written.length });
  }
  return found;
}

/** An app's id and its secret, which a bar joins. */
export function findAppTokens(text: string): Secret[] {
  return matchesOf(/\d{5}(?:\||%7C)[\w-]{27,40}(?![\w-])/g, text).flatMap(({ 0: match, index }) => {
    const value = match.replace(/^\d+(?:\||%7C)/, '');
    const isApp = /(?<!\d)\d{10,11}$/.test(text.slice(Math.max(index - 12, 0), index)) && isRealKey(value);
    return isApp
      ? { kind: 'Facebook token', start: index + match.length - value.length, end: index + match.length }
      : [];
  });
}
