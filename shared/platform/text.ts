/** Text that every format can hold: one kind of line break, no control characters, no `char(n)` padding. */
export function cleanText(text: string): string {
  if (!/[^ -~\u00A0-\u2027\u202A-\uD7FF\uE000-\uFFFD]/.test(text)) return text.trimEnd();
  return text
    .toWellFormed()
    .replace(/\r\n|[\r\v\f\u0085\u2028\u2029]/g, '\n')
    .replaceAll('\t', ' ')
    .replace(/(?!\n)[\p{Cc}\uFFFE\uFFFF]/gu, '')
    .trimEnd();
}

/** A title or label on one line. */
export function displayName(text: string | null | undefined, whenBlank = ''): string {
  const line = cleanText(text ?? '').replaceAll('\n', ' ');
  return line.trim() || whenBlank;
}

/** In em, and slightly generous, since the reader's font is not known. */
const ASCII_WIDTHS = Float64Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[ .,:;'!|ijlI]/.test(character)) return 0.31;
  if (/[-/()]/.test(character)) return 0.45;
  if (/[mwMW%@]/.test(character)) return 0.96;
  return /[A-Z&]/.test(character) ? 0.74 : 0.61;
});

/** The width of text on one line, in em. */
export function textWidth(text: string): number {
  let width = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    width += code < 128 ? (ASCII_WIDTHS[code] ?? 1) : 1;
  }
  return width;
}

/** The text, cut with an ellipsis if it is wider than `width` em. */
export function clip(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  let kept = '';
  let used = 1;
  for (const character of text) {
    used += textWidth(character);
    if (used > width) break;
    kept += character;
  }
  return `${kept}…`;
}

/** Wider than any format but Excel shows, so a text that is cut here is still clipped with a note. */
const LONGEST_KEPT = 8000;

/** The start of a very long text. It is copied, since a slice would keep the whole text in memory. */
export function keptText(text: string | null): string | null {
  return text && text.length > LONGEST_KEPT ? Buffer.from(text.slice(0, LONGEST_KEPT)).toString() : text;
}

export function textLength(texts: readonly (string | null)[]): number {
  return texts.reduce((length, text) => length + (text?.length ?? 0), 0);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
