import { UsageError } from '../../base/errors.ts';
import { addLesson } from '../../workflow/memory/add.ts';
import { healthOf } from '../../workflow/memory/health.ts';
import { initMemory } from '../../workflow/memory/init.ts';
import type { MemoryOptions } from '../../workflow/memory/open.ts';
import { promote } from '../../workflow/memory/promote.ts';
import { addTask, finishTask } from '../../workflow/memory/tasks.ts';
import { tidy } from '../../workflow/memory/tidy.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { asksForJson, oneOf, readArguments } from '../arguments.ts';
import { print, printJson, printProblem } from '../output.ts';
import {
  addedText,
  healthText,
  initText,
  promotedText,
  taskAddedText,
  taskDoneText,
  tidiedText,
} from '../reporters/memory.ts';
import { LANGUAGES } from '../../language/languages.ts';

const FORMAT = { format: { type: 'string', default: 'text' } } as const;
const PRESET = { preset: { type: 'string' } } as const;
const COMMON = { ...FORMAT, ...PRESET, schema: { type: 'string' } } as const;
const CATEGORY = { ...COMMON, category: { type: 'string' } } as const;

type Actions = Record<string, (args: string[]) => number | Promise<number>>;

const taskActions: Actions = {
  async add(args) {
    const { values, positionals } = readArguments(args, ['FILE', 'NAME'], { ...COMMON, goal: { type: 'string' } });
    const report = reporter(values.format);
    const [file, name] = positionals as [string, string];
    return report(await addTask(file, name, required('--goal', values.goal), await optionsOf(values)), taskAddedText);
  },

  async done(args) {
    const { values, positionals } = readArguments(args, ['FILE', 'NAME'], COMMON);
    const report = reporter(values.format);
    const [file, name] = positionals as [string, string];
    return report(await finishTask(file, name, await optionsOf(values)), taskDoneText);
  },
};

const actions: Actions = {
  async init(args) {
    const options = { ...FORMAT, rule: { type: 'string', multiple: true }, lang: { type: 'string' } } as const;
    const { values, positionals } = readArguments(args, ['SKILL_DIR'], options);
    const report = reporter(values.format);
    const language = values.lang === undefined ? undefined : oneOf('--lang', values.lang, LANGUAGES);
    const result = await initMemory(positionals[0]!, { rules: values.rule, language });
    if (values.rule && result.kept.includes(result.file)) {
      printProblem(`${result.file} was there already, so no --rule was added to it`);
    }
    return report(result, initText);
  },

  async add(args) {
    const { values, positionals } = readArguments(args, ['FILE', 'TEXT'], CATEGORY);
    const report = reporter(values.format);
    const [file, text] = positionals as [string, string];
    return report(
      await addLesson(file, required('--category', values.category), text, await optionsOf(values)),
      addedText,
    );
  },

  async health(args) {
    const { values, positionals } = readArguments(args, ['[PATH]'], {
      ...FORMAT,
      ...PRESET,
      strict: { type: 'boolean' },
    });
    const report = reporter(values.format);
    const { problems, ...health } = healthOf(positionals[0], await optionsOf(values));
    problems.forEach(printProblem);
    report(health, healthText);
    const hasError = health.files.some(({ findings }) => findings.some(({ severity }) => severity === 'error'));
    return Number(hasError || (values.strict === true && !health.healthy));
  },

  async promote(args) {
    const { values, positionals } = readArguments(args, ['FILE', 'RULE'], {
      ...CATEGORY,
      'dry-run': { type: 'boolean' },
    });
    const report = reporter(values.format);
    const [file, rule] = positionals as [string, string];
    const options = { ...(await optionsOf(values)), dryRun: values['dry-run'] };
    return report(await promote(file, required('--category', values.category), rule, options), promotedText);
  },

  async tidy(args) {
    const { values, positionals } = readArguments(args, ['FILE'], { ...COMMON, write: { type: 'boolean' } });
    const report = reporter(values.format);
    return report(await tidy(positionals[0]!, { ...(await optionsOf(values)), write: values.write }), tidiedText);
  },

  task: (args) => runOneOf(taskActions, 'task', args),
};

export function run(args: string[]): number | Promise<number> {
  return runOneOf(actions, 'memory', args);
}

function runOneOf(choices: Actions, after: string, [action, ...args]: string[]): number | Promise<number> {
  if (action === undefined) throw new UsageError(`give one of ${Object.keys(choices).join(', ')}; see memory --help`);
  return choices[oneOf(`the word after "${after}"`, action, Object.keys(choices))]!(args);
}

/** Asked for before the work, so that a wrong --format changes no file. */
function reporter(format: string): <Result>(result: Result, asText: (result: Result) => string) => number {
  const isJson = asksForJson(format);
  return (result, asText) => {
    if (isJson) printJson(result);
    else print(asText(result));
    return 0;
  };
}

async function optionsOf({ schema, preset }: { schema?: string; preset?: string }): Promise<MemoryOptions> {
  return { schema, preset: await loadPreset(preset) };
}

function required(option: string, value: string | undefined): string {
  if (value === undefined) throw new UsageError(`${option} is missing; see --help`);
  return value;
}
