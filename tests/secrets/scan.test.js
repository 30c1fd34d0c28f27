import { describe, expect, test } from 'vitest';
import { findSecrets } from '../../src/secrets/scan.ts';
import { lookAlikes, secrets } from './cases.js';
import { values } from './values.js';

const seeds = [1, 2, 3, 4, 5].map((seed) => seed * 7919);
const found = (text) => findSecrets(text).map(({ start, end }) => text.slice(start, end));

describe.each(seeds)('seed %i', (seed) => {
  test.each(Object.entries(secrets(seed)))('covers exactly the value: %s', (_, cases) => {
    for (const [template, secret] of cases) {
      const text = template.replace('§', () => secret);
      expect(found(text), template).toEqual([secret]);
      expect(found(`# Notes \\_ 😀\n\n${text}\n\n- Ship it.\n`), template).toEqual([secret]);
    }
  });

  test.each(Object.entries(lookAlikes(seed)))('leaves alone: %s', (_, texts) => {
    for (const text of texts) expect(found(text), text).toEqual([]);
  });

  test('finds nothing more once a secret is redacted', () => {
    for (const [template] of Object.values(secrets(seed)).flat()) {
      expect(found(template.replace('§', '[redacted]')), template).toEqual([]);
    }
  });
});

test('gives findings in order, once each, with the most specific kind', () => {
  const { mixed, chosen } = values(1);
  const text = `password: ${chosen()}\nGITHUB_TOKEN=ghp_${mixed(36)}\nredis://:${chosen()}@cache`;
  expect(findSecrets(text).map(({ kind }) => kind)).toEqual(['password', 'GitHub token', 'password in a URL']);
});

test.each([
  'Changed the password from § to §.',
  '密码从 § 改成了 §',
  'パスワードを § から § に変更',
  'password: § (old: §)',
  'Passwords: §, §',
  'Recovery codes: § § §',
  'Backup codes: `§`, `§`',
])('finds every value of %j', (template) => {
  const { digits } = values(1);
  const planted = [];
  const text = template.replaceAll('§', () => planted[planted.push(`Otter${digits(4)}`) - 1]);
  expect(found(text)).toEqual(planted);
});

// A pattern that backtracks would run for minutes here and hit the test's time limit.
test.each(['password: a://b:', 'pw=', 'password="', '密码', 'sk-', 'eyJ', '://a:', 'mysql ', '| pw ', 'a', ' '])(
  'gets through 256 KiB of %j',
  (unit) => expect(findSecrets(unit.repeat(2 ** 18 / unit.length))).toEqual([]),
);

test("a coin's address is no token, and a provider's token for that chain is", () => {
  const value = ['7kQw', 'Zr2p', 'X9vb', 'T4nm', 'Hs8c', 'Jd3f', 'Lg6y', 'Ua5e'].join('');
  expect(findSecrets(`Fixed the lookup of ERC-20 tokens (e.g., \`${value}\`)`)).toEqual([]);
  expect(findSecrets(`Solana token \`${value}\` has no price`)).toEqual([]);
  expect(findSecrets(`Solana token: ${value}`)).toHaveLength(1);
  expect(findSecrets(`SOLANA_TOKEN ${value}`)).toHaveLength(1);
});

test('the start of a web token, cut short, is no secret', () => {
  const head = Buffer.from('{"alg":"HS256","typ":"JWT"}').toString('base64url');
  expect(findSecrets(`Authorization: Bearer ${head}...`)).toEqual([]);
  expect(findSecrets(`Authorization: Bearer ${head}.${values(1).mixed(30)}.${values(2).mixed(43)}`)).toHaveLength(1);
});

describe('values whose look or place is unusual', () => {
  const { word, digits, mixed, base64, lower } = values(3);

  test.each([
    ['`Server=db;User Id=svc;Password=§;Encrypt=True`', `${word()}.${word()}${digits(3)}!`],
    ['DBのPWを § に変更しました。', `${word()}.${word()}${digits(3)}!`],
    ["She sent the API key for the billing service, it's §. Not wired in.", mixed(32)],
    ['Use `§` as the password when unzipping.', 'walnut-otter-cobalt-meadow'],
    ['App password for the mailer: §', [4, 4, 4, 4].map(lower).join(' ')],
    ['アクセストークン（長期）を再発行しました。\n§', `${base64(171)}=`],
  ])('finds the one in %j', (template, secret) => {
    expect(found(template.replace('§', () => secret))).toEqual([secret]);
  });

  test.each([
    `TXT record \`site-verification=QN_${mixed(40)}\``,
    'App password for the mailer: will come next week',
    'The password check calls `User.Profile.reset!`',
  ])('leaves %j alone', (text) => expect(found(text)).toEqual([]));
});
