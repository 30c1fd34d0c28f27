// Turns schemas/ into the modules of src/generated/ that git ignores: formats, languages, file names and validators.
import fs from 'node:fs';
import { _, Ajv2020 } from 'ajv/dist/2020.js';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { buildSync } from 'esbuild';
import picomatch from 'picomatch';
import { addNames, languageFiles } from './languages.js';
import { formatSchemas, toolingSchema } from './schemas.js';

const ANNOTATION = /^(?:x-.*|title|description|examples|default)$/;
const SCHEMAS_BY_NAME = ['$defs', 'properties', 'patternProperties', 'dependentSchemas', 'dependentRequired'];

export function precompile() {
  const schemas = formatSchemas();
  const languages = languageFiles();
  addNames(schemas, languages);
  const annotations = toolingSchema('annotations');
  const checkAnnotations = new Ajv2020({ validateFormats: false }).compile(annotations);
  for (const [name, schema] of Object.entries(schemas)) {
    if (!checkAnnotations(schema)) throw new Error(`${name}: ${JSON.stringify(checkAnnotations.errors)}`);
  }

  const validators = `
    export const formatValidators = ${objectCode(schemas, validatorCode)};
    export const configValidator = ${validatorCode(toolingSchema('config'))};
    export const annotationsValidator = ${validatorCode(annotations)};`;
  // ajv's output calls `require` for its helpers, so esbuild inlines them.
  buildSync({
    stdin: { contents: validators, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    minifyWhitespace: true,
    outfile: 'src/generated/validators.js',
  });
  const traits = Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, schema['x-document']]));
  const readers = objectCode(schemas, (schema) => `() => ${dataCode(schema)}`);
  const roles = `export const roles = ${dataCode(annotations.$defs.role.enum)};`;
  writeModule(
    'schemas',
    `export const traits = ${dataCode(traits)};\nexport const schemaReaders = ${readers};\n${roles}`,
  );
  writeModule(
    'languages',
    `export const languages = ${objectCode(languages, languageCode)};
    export const wordLists = ${JSON.stringify(wordListsOf(languages))};`,
  );
  writeModule('file-names', `export const fileNames = ${objectCode(traits, fileNamesCode)};`);
}

function writeModule(name, code) {
  fs.writeFileSync(`src/generated/${name}.js`, `${code}\n`);
}

function dataCode(data) {
  return `JSON.parse(${JSON.stringify(JSON.stringify(data))})`;
}

/** The synonyms and the phrases are parsed when first read. */
function languageCode({ name, script, synonyms, phrases }) {
  return `{ ...${dataCode({ name, script })}, ${lazyProperties({ synonyms, phrases })} }`;
}

function wordListsOf(languages) {
  const lists = {};
  for (const [index, { words = {} }] of Object.values(languages).entries()) {
    for (const [topic, byName] of Object.entries(words)) {
      for (const [name, list] of Object.entries(byName))
        (lists[`${topic}.${name}`] ??= Object.keys(languages).fill(''))[index] = list.join('\n');
    }
  }
  return lists;
}

function lazyProperties(object) {
  const getter = ([key, value]) =>
    `get ${key}() { return Object.defineProperty(this, '${key}', { value: ${dataCode(value)} }).${key}; }`;
  return Object.entries(object)
    .filter(([, value]) => value)
    .map(getter)
    .join();
}

function objectCode(object, codeOf) {
  return `{${Object.entries(object).map(([key, value]) => `${JSON.stringify(key)}: ${codeOf(value)}`)}}`;
}

/** A function of the string formats, which also keeps V8 from compiling a validator that a run does not use. */
function validatorCode(schema) {
  const ajv = new Ajv2020({
    allErrors: true,
    strictTypes: false,
    strictTuples: false,
    inlineRefs: false,
    messages: false,
    code: { source: true, formats: _`stringFormats` },
  });
  for (const [, name] of JSON.stringify(schema).matchAll(/"format":"([\w-]+)"/g)) ajv.addFormat(name, () => true);
  const code = standaloneCode(ajv, ajv.compile(withoutAnnotations(schema))).replace('"use strict";', '');
  return `(stringFormats) => { const module = {}; ${code}; return module.exports; }`;
}

/** ajv copies the schema into its code. */
function withoutAnnotations(schema) {
  if (typeof schema !== 'object') return schema;
  if (Array.isArray(schema)) return schema.map(withoutAnnotations);
  const stripped = (keyword, value) => {
    if (SCHEMAS_BY_NAME.includes(keyword))
      return Object.fromEntries(Object.entries(value).map(([name, it]) => [name, withoutAnnotations(it)]));
    return keyword === 'enum' || keyword === 'const' ? value : withoutAnnotations(value);
  };
  const kept = Object.entries(schema).filter(([keyword]) => !ANNOTATION.test(keyword));
  return Object.fromEntries(kept.map(([keyword, value]) => [keyword, stripped(keyword, value)]));
}

function fileNamesCode({ files = [], exclude = [] }) {
  const pattern = (glob) => {
    const { source } = picomatch.makeRe(glob, { dot: true, fastpaths: false });
    return new RegExp(`(?:^|/)${source.slice(1)}`, 'i');
  };
  const patterns = (globs) =>
    globs.map((glob) => `{ literal: ${JSON.stringify(longestLiteral(glob))}, pattern: ${pattern(glob)} }`);
  return `{ files: [${patterns(files)}], exclude: [${patterns(exclude)}] }`;
}

/** Text that every match holds. Empty where the glob has syntax that this does not know. */
function longestLiteral(glob) {
  const pieces = glob.toLowerCase().split(/\{[^{}]*\}|\[[^[\]]*\]|\/?\*\*\/?|[*?]/);
  return pieces.some((it) => /[{}[\]()!\\]/.test(it)) ? '' : pieces.sort((a, b) => b.length - a.length)[0];
}
