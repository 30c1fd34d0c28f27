import { roughness } from './randomness.ts';
import { placeholderWords, stockWords, wordsOf } from './vocabulary.ts';

/** Parts of the keys that vendors and standards print in their manuals, or build into emulators. */
const publishedExamples = [
  '4eC39HqLyjWD', // Stripe
  'BQokikJOvBiI',
  '26PHem9AhJZv',
  '16C7e42F292c', // GitHub
  'Eby8vdM02xNO', // Azure storage emulator
  'C2y6yDjf5/R+', // Cosmos DB emulator
  '6LeIxAcTAAAA', // reCAPTCHA
  'ac0974bec39a', // Hardhat and Anvil
  '59c6995e998f',
  'mF_9.B5f-4.1', // OAuth RFCs
  '2YotnFZFEjr1',
  'tGzv3JOkF0XG',
  'czZCaGRSa3F0',
  'JBSWY3DPEHPK', // Google Authenticator
  'AAHdqTcvCH1v', // Telegram
  'ABC-DEF1234g',
  'DaGmWKa4JsXZ', // Google
  'horse-battery', // the passphrase of every tutorial
  '550e8400-e29', // the UUIDs of every tutorial
  '123e4567-e89',
];

const masked =
  /\*{3}|\.{3}|[…•●\uFDD0]|[-_]xxx+$|<[a-z]+>$|x{5}|X{5}|EXAMPLE|[Ee]xample|REDACTED|redacted|YOUR[_-]|your[_-]/;
const counting = /1234567|abcdefg|a1b2c3d4|abc123|deadbeef|aaaaaaaabb|0{12}/i;

/** `${VAR}`, `$(command)`, `{{ template }}`, `<name>`, `%VAR%`, format strings and sealed values. */
const reference =
  /^(?:[$#%]?\{.*\}|[$#]\{\w.*|\$\(.*|\$?\{\{.*|<[^<>]*>|<[a-z_ -]+>.*|<[a-z%][a-z=_ -]*|\[[\w -]*\]|%\w+%|%\(?\w*\)?s|__\w+__|@\w+@|\$env:.*|ENC[[(].*)$/;
const variable = /^[$:@](?:[A-Z_][A-Z\d_]*|[a-z_][a-z_.]*\d?)$|\$\{\w+\}|\{\{/;
const passwordHash =
  /^(?:\$(?:2[abxy]?|[156y]|argon2\w*|apr1|scrypt|pbkdf2[\w-]*)\$|(?:pbkdf2|scrypt|SCRAM)[\w-]*[$:]|\{\w+\}|sha\d+[-:])/;

/** Whether the value stands for a secret without being one: a reference, placeholder, mask, hash or example. */
export function isStandIn(value: string): boolean {
  if (masked.test(value) || reference.test(value) || variable.test(value) || passwordHash.test(value)) return true;
  if (publishedExamples.some((example) => value.includes(example))) return true;
  if (/^\$[a-zA-Z_]+\d?$/.test(value)) return roughness(value) < 0.55;
  return wordsOf(value).some((word) => placeholderWords.has(word)) && roughness(value) < 0.4;
}

/** People type runs such as 1234567 into real passwords, but into a key only as an example. */
export function isStandInKey(value: string): boolean {
  return counting.test(value) || isStandIn(value);
}

/** Defaults and tutorial passwords: `postgres`, `admin123`, `P@ssw0rd`, `my-secret-pw`. */
export function isStock(value: string): boolean {
  if (/^(?:(.)\1+|(?:12345|123)6?7?8?9?0?|hunter2|neo4j)$/.test(value)) return true;
  const plain = value.replace(/p[a@][s$]{2}w[o0]rd/i, 'password').replace(/(?<=[a-z])3(?=[a-z])/gi, 'e');
  const stem = plain.replace(/[-_]?(?:123\d{0,6}|\d)?!?$/, '');
  if (!/^[a-z_-]+$/i.test(stem)) return false;
  return wordsOf(stem).every((word) => isMadeOfStockWords(word));
}

function isMadeOfStockWords(word: string): boolean {
  for (let cut = Math.min(word.length, 13); cut > 0; cut--) {
    if (stockWords.has(word.slice(0, cut))) return cut === word.length || isMadeOfStockWords(word.slice(cut));
  }
  return false;
}
