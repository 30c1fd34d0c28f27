const FENCE = /^([ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?!.*`)|~{3,})(.*)$/;

/** Follows fenced code line by line, for the scans that must come before the parser. */
export class FenceTracker {
  #open: { fence: string; indent: number } | undefined;

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  /** Takes the next line, and says whether it is part of a code block. */
  isCode(line: string): boolean {
    const [, prefix = '', fence, rest = ''] = (/```|~~~/.test(line) && FENCE.exec(line.slice(0, 500))) || [];
    const open = this.#open;
    if (!open) {
      if (fence) this.#open = { fence, indent: prefix.length };
      return this.isOpen;
    }
    if (fence?.startsWith(open.fence) && !(prefix + rest).trim() && prefix.length < open.indent + 4) {
      this.#open = undefined;
      return true;
    }
    // A block left open inside a list item ends with the item.
    if (open.indent > 1 && /^\S/.test(line)) this.#open = undefined;
    return this.isOpen;
  }
}
