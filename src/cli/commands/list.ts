import path from 'node:path';
import widthOf from 'string-width';
import { counted, shorten } from '../../base/text.ts';
import { type Listed, listNotes } from '../../workflow/list.ts';
import { readCommand } from '../arguments.ts';
import { colors } from '../output.ts';

const HEADINGS = ['Note', 'Branch', 'State', 'Age', 'Task', 'Next', 'Blocked'];
/** The columns from this one on share the room that the others leave. */
const FIRST_TEXT = 4;
const NARROWEST = 16;
const COLORS = { live: 'green', behind: 'yellow', abandoned: 'red', finished: 'dim' } as const;

export async function run(args: string[]): Promise<number> {
  const { project, output } = await readCommand(args, [], ['format', 'preset']);
  return output({ notes: listNotes(project) }, ({ notes }) =>
    notes.length > 0 ? table(notes) : 'No handoff file was found.',
  );
}

function table(notes: Listed[]): string {
  const rows = notes.map(({ file, worktree, branch, state, age, task, next, blocked }) => [
    path.posix.join(worktree, file),
    branch ?? '',
    state,
    age === null ? '' : age === 0 ? 'today' : counted(age, 'day'),
    ...[task, next, blocked.join('; ')].map((it) => it ?? ''),
  ]);
  const all = [HEADINGS, ...rows];
  const wanted = HEADINGS.map((_, at) => Math.max(...all.map((row) => widthOf(row[at]!))));
  const room = (process.stdout.columns ?? 160) - wanted.slice(0, FIRST_TEXT).reduce((sum, it) => sum + it + 2, 0);
  const widths = wanted.map((it, at) =>
    at < FIRST_TEXT ? it : Math.min(it, Math.max(Math.floor(room / 3) - 2, NARROWEST)),
  );
  const color = colors();
  const [head, ...lines] = all.map((row) => row.map((text, at) => fitted(text, widths[at]!)));
  const colored = lines.map((cells, at) => cells.with(2, color[COLORS[notes[at]!.state]](cells[2])));
  return [color.bold(head!.join('  ').trimEnd()), ...colored.map((cells) => cells.join('  ').trimEnd())].join('\n');
}

function fitted(text: string, width: number): string {
  let shown = text;
  for (let length = width; widthOf(shown) > width; length--) shown = shorten(text, length);
  return shown + ' '.repeat(width - widthOf(shown));
}
