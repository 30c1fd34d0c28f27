// What a template's own text in a place says about the value that belongs there.
import { shorten } from '../base/text.ts';
import type { AnnotatedSchema, Role } from '../generated/annotations.ts';
import { codeIn } from '../markdown/code.ts';
import { isPlaceholder } from '../read/placeholders.ts';
import { readNone } from '../read/scalars.ts';
import { plainText } from '../read/template-text.ts';
import type { Shape } from '../schema/shape.ts';
import { MASK } from '../secrets/redact.ts';
import type { Form } from './form.ts';
import { nameOf } from './labels.ts';
import { choicesIn } from './template.ts';
import { mentions } from './wording.ts';

const DATE_MASK = /^\W{0,2}YYYY[-/.年]MM[-/.月]DD(?:[^{}]*\{[^{}]*\}\}|[^{}<>[\]]*\W{0,2})$/i;
const ONE_SLOT = /^(?:\{\{?[^{}]+\}\}?|<[^<>]+>|\[[^[\]]+\]|[(（【][^()（）]+[)）】])$/;
const MOST_CHOICES = 4;
const LONGEST_DESCRIPTION = 160;

/** A value gets a fixed form only where the template spells that form out. */
export function constraintsOf(form: Form, known: Shape | undefined, role: Role | undefined): AnnotatedSchema {
  const sample = plainText(form.sample);
  const { 'x-token': token, 'x-cues': cues, pattern, 'x-expected': expected } = known?.schema ?? {};
  const choices = form.from === 'text' || token ? [] : [...new Set(choicesIn(sample).map((it) => nameOf(it)))];
  // "name/email" is no choice, and "a URL | none" is not one between two words.
  const isChoice = choices.length > (role === 'status' || /[|｜]/.test(sample) ? 1 : 2);
  if (isChoice && choices.every((it) => readNone(it) === undefined)) {
    // Outside braces, a long list or one of phrases gives examples more often than all the answers.
    const arePhrases = choices.filter((it) => it.includes(' ')).length * 2 > choices.length;
    const isAdvice = !sample.startsWith('{') && (arePhrases || choices.length > MOST_CHOICES);
    return { ...enumOf(choices, known), 'x-advisory': isAdvice || undefined };
  }

  const isOneSlot = ONE_SLOT.test(sample);
  const isDate = DATE_MASK.test(sample) || (known?.isDate && isOneSlot && mentions(sample, 'dates'));
  const isHash = role === 'commit' && isOneSlot && mentions(sample, 'hashes');
  return {
    'x-token': role && token,
    // In an item, "because" may stand for the label.
    'x-cues': role === 'reason' ? cues : undefined,
    'x-lead': form.lead,
    format: isDate ? 'calendar-date' : undefined,
    ...(isHash && { pattern, 'x-expected': expected }),
  };
}

/** Rules know a status by its built-in value, so that is kept where each of the template's words spells one. */
function enumOf(choices: string[], known: Shape | undefined): AnnotatedSchema {
  const values = choices.map((choice) => known?.findValue(choice));
  if (values.includes(undefined) || new Set(values).size < values.length) return { enum: choices };
  const spellings = Object.entries(known!.schema['x-values'] ?? {}).filter(([value]) => values.includes(value));
  return { enum: values, 'x-values': Object.fromEntries(spellings) };
}

/** What belongs in a place, in the template's own words. */
export function describe(sample: string, comment: string | undefined): string | undefined {
  const [code] = codeIn(sample);
  const plain =
    (code?.isBlock && !sample.slice(0, code.start).trim()) || sample.startsWith('|') ? '' : plainText(sample);
  const asked = ONE_SLOT.test(plain) ? plain.replace(/^\{\{|\}\}$|^.|.$/g, '').trim() : plain;
  const text = comment ?? (isPlaceholder(asked) || readNone(asked) !== undefined ? '' : asked);
  return text && !text.includes(MASK) ? shorten(text, LONGEST_DESCRIPTION) : undefined;
}
