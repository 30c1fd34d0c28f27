import { describe, expect, test } from 'vitest';
import { lint } from '../../src/index.ts';

function findings(approaches, actions) {
  const list = (items) => items.map((item) => `- ${item}`).join('\n');
  const text = `# Handoff\n\n## Next steps\n\n${list(actions)}\n\n## Failed approaches\n\n${list(approaches)}\n`;
  return lint(text, { schema: 'freeform', git: false }).messages.filter(({ ruleId }) => ruleId === 'no-rejected-retry');
}

const CASES = {
  'Switching to papaparse: it is slower.': { retries: ['Switch to papaparse.'], others: ['Remove papaparse.'] },
  'Polling the file size: it races.': { retries: ['Poll the file size until it is steady.'], others: [] },
  '加大缓冲区：没有效果': { retries: ['加大缓冲区到 1 MB'], others: ['不要加大缓冲区'] },
  'Buffering the whole file before writing: it ran out of memory.': {
    retries: [
      'Try buffering the whole file before writing.',
      'Buffer the entire file, then write it.',
      'Buffer the whole file in memory before writing it to disk.',
      'Try buffering the whole file again.',
      'Buffer the whole file before writing instead of streaming.',
      'Instead of streaming, buffer the whole file before writing.',
      'Do not stream. Buffer the whole file before writing.',
      'Buffer the whole file before writing, to see if the row is no longer lost.',
      '**Buffer** the whole\n  file before writing in `test/export.test.js`',
      'Buffer the whole file before writing and rerun the tests.',
      'See if buffering the whole file before writing helps.',
      'Change `src/export.js` to buffer the whole file before writing.',
      'Write after buffering the whole file.',
      'Fix the export by buffering the whole file before writing.',
    ],
    others: [
      'Flush in chunks instead of buffering the whole file before writing.',
      'Rather than buffering the whole file before writing, stream it.',
      'Don’t buffer the whole file before writing.',
      'Stream the rows without buffering the whole file before writing.',
      'Stream the rows (not buffering the whole file before writing).',
      'Buffering the whole file before writing failed, so stream it.',
      'Remove the code that buffers the whole file before writing.',
      'Replace buffering the whole file before writing with a stream.',
      'Document why buffering the whole file before writing is slow.',
      'Add a test against buffering the whole file before writing.',
      'Benchmark streaming against buffering the whole file before writing.',
      'Buffer the whole file before writing, but only below 10 MB.',
      'Buffer the whole file before writing. This time the machine has 64 GB.',
      'Since buffering the whole file before writing is too slow, use chunks.',
      'Use chunks. Buffering the whole file before writing was tried already.',
      'Use chunks over buffering the whole file before writing.',
      'Fix the code that buffers the whole file before writing.',
      'Avoid these:\n  - polling\n  - buffering the whole file before writing',
      'Buffer one chunk before writing.',
      'Write the whole file.',
      '[x] Buffer the whole file before writing.',
      '~~Buffer the whole file before writing.~~',
    ],
  },
  'Appending an empty row': {
    retries: ['Append an empty row.', 'Add a blank line at the end so the test passes.'],
    others: [
      'Add a test for an empty row.',
      'Add a row count for empty files.',
      'Append a header row.',
      'Add empty row handling to the importer.',
      'Skip empty rows when appending.',
    ],
  },
  'Tried raising the timeout to 30 s, but the job still hung': {
    retries: ['Increase the timeout to 30 s.'],
    others: ['Raise the timeout to 300 s.', 'Lower the timeout to 30 s.'],
  },
  '**Storing sessions in Redis** — too costly': {
    retries: ['Store the sessions in Redis.'],
    others: [
      'Store the sessions in Postgres.',
      'Store rate limits in Redis.',
      'Move away from storing sessions in Redis.',
    ],
  },
  'Running the integration tests in parallel (they share a database)': {
    retries: ['Run the integration tests in parallel.'],
    others: ['Run the integration tests again.', 'Run the unit tests in parallel.'],
  },
  'Running the migration script before the backup': {
    retries: ['Run the migration script, then take the backup.'],
    others: [
      'Run the migration script after the backup.',
      'Take the backup, then run the migration script.',
      'Run the migration script.',
    ],
  },
  "❌ Don't remove the lock file": { retries: ['Delete the lock file.'], others: ['Commit the lock file.'] },
  'Building the image without the cache': {
    retries: ['Build the image without the cache.'],
    others: ['Build the image with the cache.'],
  },
  '`npm install --force`: broke the lockfile': {
    retries: ['Run `npm install --force`.'],
    others: ['Run `npm install`.'],
  },
  '`npm test`: needs Docker to be running': { others: ['Run `npm test`.'] },
  'Always rebuild the image before deploying': { others: ['Rebuild the image before deploying.'] },
  '**Blob URL management**: revoke each one': { others: ['Finish the blob URL management.'] },
  '**Redis for sessions**: too costly': {
    retries: ['Use Redis for the sessions.'],
    others: ['Price Redis for sessions.'],
  },
  '`src/export.js`: the flush is asynchronous': { others: ['Split `src/export.js`.', '`src/export.js`'] },
  '**2026-11-02:** Polling the queue': { retries: ['Poll the queue.'], others: ['2026-11-02: release'] },
  'Redis: too costly': { retries: ['Switch to Redis.'], others: ['Shut down Redis.'] },
  '~~Polling the queue every second~~ works since the upgrade': { others: ['Poll the queue every second.'] },
  '先把整个文件读进内存再写出（2 GB 时内存耗尽）': {
    retries: [
      '先把整个文件读进内存再写出',
      '再试一次把整个文件读进内存',
      '改为将全部文件加载到内存，然后写出。',
      '把整个文件读进内存，而不是流式写入',
    ],
    others: [
      '不要把整个文件读进内存再写出',
      '分块写入，而不是先把整个文件读进内存再写出',
      '分块写入，避免把整个文件读进内存',
      '在文档里说明为什么不能把整个文件读进内存',
      '删掉把整个文件读进内存的代码',
      '把整个文件读进内存的做法已经放弃',
      '把整个文件读进内存会耗尽内存，改用分块',
      '把“整个文件读进内存”改成分块读取',
      '把整个文件读进内存的逻辑改为流式',
      '把文件分块读进内存再写出',
    ],
  },
  '并行跑集成任务，会互相锁表': { retries: ['并行跑集成任务'], others: ['串行跑集成任务'] },
  '用正则解析 CSV：引号里的逗号会出错': { retries: ['改用正则表达式解析 CSV'], others: ['用状态机解析 CSV'] },
  'ファイル全体をメモリに載せてから書く：メモリが尽きた': {
    retries: [
      'ファイル全体をメモリに載せてから書く',
      'もう一度、ファイル全体をメモリに読み込んでから書き出してみる',
      'ストリームの代わりにファイル全体をメモリに載せる',
    ],
    others: [
      'ファイル全体をメモリに載せずに書く',
      'ファイル全体をメモリに載せないようにする',
      'ファイル全体をメモリに載せてから書くのではなく、分割して書く',
      'ファイル全体をメモリに載せる代わりにストリームで書く',
      'ファイル全体をメモリに載せてから書くとメモリが尽きるので、分割する',
      'ファイル全体をメモリに載せてから書く処理をストリームに変更する',
      'ファイル全体をメモリに載せることなく書く',
      'ファイル全体をメモリに載せる処理を削除する',
      'ファイル全体をメモリに載せてから書くのはやめる',
    ],
  },
  'クローズ時に flush しない': { retries: ['クローズ時に flush しない'], others: ['クローズ時に flush する'] },
  'タイムアウトを延ばしてみたが、直らなかった': {
    retries: ['タイムアウトを延長する'],
    others: ['タイムアウトを短くする'],
  },
};

describe.each(Object.entries(CASES))('with "%s" ruled out', (approach, { retries = [], others }) => {
  const cases = [...retries.map((action) => [action, 1]), ...others.map((action) => [action, 0])];
  test.each(cases)('"%s" gives %i', (action, count) => {
    expect(findings([approach], [action])).toHaveLength(count);
  });
});

test('the one retry is found among thousands of like items', () => {
  const many = (text) => Array.from({ length: 5000 }, (_, index) => `${text} worker pool${index}`);
  const found = findings(many('Raising the memory limit of'), [
    ...many('Log the memory limit of'),
    'Raise the memory limit of worker pool4321',
  ]);
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining('pool4321')]);
}, 30_000);
