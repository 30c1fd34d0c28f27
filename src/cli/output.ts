import picocolors from 'picocolors';
import { asJsonEscape } from '../base/text.ts';
import { redact } from '../secrets/redact.ts';

export type Colors = ReturnType<typeof picocolors.createColors>;

/** For a report, which is already redacted. */
export function print(text: string): void {
  printVerbatim(withoutLogCommands(text));
}

/** For a document or data, in which every character counts. */
export function printVerbatim(text: string): void {
  // A reader that has seen enough, such as `head`, closes the pipe. That is no error.
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', ignoreClosedPipe);
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** For data that is already redacted. Escapes the control characters that JSON itself lets through. */
export function printJson(value: unknown, layOut = (json: string): string => json): void {
  const json = layOut(JSON.stringify(value, undefined, 2));
  printVerbatim(json.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/g, asJsonEscape));
}

/** One line on standard error, from any text. */
export function printProblem(message: string): void {
  process.stderr.write(`handoff-lint: ${withoutLogCommands(oneLine(message))}\n`);
}

/** Makes a path or other outside text fit for one line of a report. */
export function oneLine(text: string): string {
  return redact(text).replaceAll('\n', ' ');
}

export const NO_COLORS = picocolors.createColors(false);

export function colors(): Colors {
  const { NO_COLOR, FORCE_COLOR = '0', TERM } = process.env;
  return picocolors.createColors(
    FORCE_COLOR !== '0' || (!NO_COLOR && process.stdout.isTTY === true && TERM !== 'dumb'),
  );
}

function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') return;
  printProblem(`cannot write the output: ${error.code}`);
  process.exitCode = 2;
}

/** A CI runner obeys a line of its log that starts with `::`, or has `##[` in it. */
function withoutLogCommands(text: string): string {
  return text.replace(/^([^\S\n]*:):/gm, '$1\\:').replace(/##(?=(?:vso)?\[)/g, '##\\');
}

/** For a server on standard output, which a preset's `console.log` would disturb. */
export function keepLogsOutOfProtocol(): void {
  globalThis.console = new console.Console(process.stderr);
}
