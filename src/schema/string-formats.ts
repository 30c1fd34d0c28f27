import { readDate } from './dates.ts';

const isDate = (value: string): boolean => readDate(value)?.date !== undefined;

/** The `format`s that stand for a date. The standard two accept whatever people write, too. */
export const DATE_FORMATS = ['calendar-date', 'date', 'date-time'];

/** The values of `format` that we define for ajv. */
export const stringFormats: Record<string, (value: string) => boolean> = {
  ...Object.fromEntries(DATE_FORMATS.map((name) => [name, isDate])),
  'dated-slug': (value) => /^\d{4}-\d{2}-\d{2}-\S+$/.test(value) && isDate(value),
  regex(value) {
    try {
      new RegExp(value);
      return true;
    } catch {
      return false;
    }
  },
};
