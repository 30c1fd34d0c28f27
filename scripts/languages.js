// Reads schemas/languages/, and adds the languages' names to the built-in formats.
import fs from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';

const FOLDER = 'schemas/languages';
const KEYWORDS = { names: 'x-names', weakNames: 'x-weak-names', cues: 'x-cues', prompt: 'x-prompt' };

const read = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));
const slotsOf = (phrase) => String(phrase).match(/\{\w+\}/g) ?? [];

function refuse(code, reason) {
  throw new Error(`${FOLDER}/${code}.json: ${reason}`);
}

/** By language code, English first. */
export function languageFiles(folder = FOLDER) {
  const codes = fs.readdirSync(folder).flatMap((file) => /^.+(?=\.json$)/.exec(file) ?? []);
  const files = Object.fromEntries(['en', ...codes.sort()].map((code) => [code, read(`${folder}/${code}.json`)]));
  const isValid = new Ajv2020({ code: { optimize: false } }).compile(read('schemas/tooling/language.schema.json'));
  for (const [code, language] of Object.entries(files)) {
    if (!isValid(language)) {
      const [{ instancePath, message, params }] = isValid.errors;
      refuse(code, `${instancePath} ${message} ${params.additionalProperty ?? ''}`.trim());
    }
    checkPhrases(code, language.phrases ?? {}, files.en.phrases);
  }
  return files;
}

function checkPhrases(code, phrases, english) {
  for (const [topic, byKey] of Object.entries(phrases)) {
    for (const [key, phrase] of Object.entries(byKey)) {
      const model = english[topic]?.[key.replace(/One$/, '')] ?? refuse(code, `English has no phrase ${topic}.${key}`);
      const unknown = slotsOf(phrase).find((slot) => !slotsOf(model).includes(slot));
      if (unknown) refuse(code, `the phrase ${topic}.${key} has no slot ${unknown}`);
    }
  }
}

/** Changes the schemas in place. */
export function addNames(schemas, languages) {
  for (const [code, { formats = {} }] of Object.entries(languages)) {
    for (const [name, { title, parts = {} }] of Object.entries(formats)) {
      const root = schemas[name] ?? refuse(code, `there is no schema "${name}"`);
      if (title) (root['x-document'].title ??= {})[code] = title;
      for (const [keys, words] of Object.entries(parts)) {
        const part = partAt(root, keys) ?? refuse(code, `${name} has no part "${keys}"`);
        const known = resolved(part, root);
        const unknown = Object.keys(words.values ?? {}).find((value) => !known.enum?.includes(value));
        if (unknown) refuse(code, `"${keys}" of ${name} has no value "${unknown}"`);
        // With no `x-names` a part goes by its title or key, which must go on working.
        known['x-names'] ??= { en: [known.title ?? keys.split('.').at(-1)] };
        addWords(part, known, code, words);
      }
    }
  }
}

function addWords(part, known, code, { values = {}, ...words }) {
  const joined = (byLanguage, more) => ({
    ...byLanguage,
    [code]: Array.isArray(more) ? [...new Set([...(byLanguage?.[code] ?? []), ...more])] : more,
  });
  for (const [key, more] of Object.entries(words)) part[KEYWORDS[key]] = joined(known[KEYWORDS[key]], more);
  for (const [value, more] of Object.entries(values)) {
    part['x-values'] = { ...known['x-values'], ...part['x-values'], [value]: joined(known['x-values']?.[value], more) };
  }
}

function partAt(root, keys) {
  return keys.split('.').reduce((schema, key) => {
    const { properties, items } = resolved(schema, root);
    return (properties ?? resolved(items, root).properties)?.[key];
  }, root);
}

function resolved(schema = {}, root) {
  return { ...root.$defs?.[schema.$ref?.split('/').at(-1)], ...schema };
}
