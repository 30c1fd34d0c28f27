// Texts that are hard on a parser, a pattern or a rule. Each function gives the piece that is repeated.
const SHAPES = {
  'short items': (n) => `- Step ${n}\n`,
  'open boxes': (n) => `- [ ] Create \`src/part${n}.js\` with \`makePart${n}()\`\n`,
  'items with fields': (n) => `1. Mend part ${n}.\n   - Acceptance: \`npm run part${n}\` passes.\n`,
  headings: (n) => `## Part ${n}\n\nText.\n\n`,
  'one heading again and again': (n) => `## Next steps\n\n- Mend part ${n}.\n\n`,
  'dated entries': (n) => `## Session ${n}, 2026-11-03\n\nNext: mend part ${n}.\n\n`,
  'dead ends and retries': (n) => `## Failed approaches\n- Cache ${n} in memory\n## Next steps\n- Cache ${n} on disk\n`,
  'table rows': (n) => (n === 0 ? '| Task | Status |\n| - | - |\n' : `| Part ${n} | blocked |\n`),
  links: (n) => `See [part ${n}](docs/part${n}.md). `,
  commits: (n) => `Pushed in commit ${(0xabc1000 + n).toString(16)}. `,
  'claims of a pass': (n) => `\`npm test -- ${n}\` passes. `,
  'one long line': () => 'word ',
  'one long word': () => 'aB3_',
  'a path with no end': () => 'a/',
  Chinese: (n) => `下一步：修复第${n}个问题，因为测试失败。`,
  'labels of secrets': (n) => `password: see vault entry ${n}\n`,
  secrets: (n) => `password: Kq${n}!zR7x\n`,
  'open brackets': () => '[a](',
  'open emphasis': () => '*a **b ',
  backticks: (n) => `${'`'.repeat((n % 9) + 1)} a `,
  'open comments': () => '<!-- a ',
  'lint comments': () => '<!--lint ignore no-placeholders-->\nTODO\n\n',
  slots: (n) => `- [TODO: part ${n}] {name} <name>\n`,
  'deep lists': (n) => `${'  '.repeat(n % 30)}- a\n`,
  'manual notes': (n) => (n === 0 ? '<!-- continue:manual-notes:start -->\n' : `Ask about part ${n}.\n`),
  'blank lines': () => '\n',
};

/** Each shape's name, with a note of about that many bytes. */
export function* hardNotes(bytes) {
  for (const [name, piece] of Object.entries(SHAPES)) {
    const pieces = ['# Handoff\n\n## Next steps\n\n'];
    for (let size = 0; size < bytes; size += Buffer.byteLength(pieces.at(-1))) pieces.push(piece(pieces.length - 1));
    yield [name, pieces.join('')];
  }
}
