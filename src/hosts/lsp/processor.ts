import type { Root } from 'mdast';
import { type Processor, type Transformer, unified } from 'unified';
import { lintOpenText } from '../open-text.ts';

/** The linter parses for itself, and formatting gives every text back as it came: a formatter would rewrite the notes. */
function checkOpenText(this: Processor): Transformer<Root> {
  this.parser = (): Root => ({ type: 'root', children: [] });
  this.compiler = (_tree, file) => file.value;

  return (_tree, file) => {
    const messages = lintOpenText(file.cwd, file.path, String(file));
    for (const { ruleId, severity, line, column, endLine, endColumn, message, hint, replacement } of messages) {
      const place = { start: { line, column }, end: { line: endLine, column: endColumn } };
      const added = file.message(message, { place, ruleId, source: 'handoff-lint' });
      added.fatal = severity === 'error';
      added.note = hint;
      if (replacement !== undefined) added.expected = [replacement];
    }
  };
}

export default unified().use(checkOpenText).freeze();
