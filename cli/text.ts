import { writeFile } from 'node:fs/promises';
import width from 'fast-string-width';
import type { MessageValue } from '../shared/messages/message.ts';
import type { Summary } from '../shared/operations/items.ts';
import { showWallTime } from '../shared/platform/time/wall-time.ts';
import { withCodes } from './json.ts';
import type { Session } from './session.ts';

/** Control characters, line separators and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** One line that can neither drive the terminal nor pass for another line. */
export const harmless = (text: string) => text.replace(UNSAFE, ' ');

/** `JSON.stringify` alone lets some of the unsafe characters through. */
export function harmlessJson(value: unknown): string {
  return JSON.stringify(value, withCodes, 2).replace(UNSAFE, (character) =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Without the byte-order mark, SSMS on a Taiwanese Windows reads the file as Big5. */
export const writeSqlFile = (path: string, script: string) => writeFile(path, `\uFEFF${script}`);

export function clip(text: string, columns: number): string {
  const line = harmless(text.slice(0, 4 * columns)).trim();
  if (width(line) <= columns) return line;
  let kept = '';
  for (const character of line) {
    if (width(kept + character) >= columns) break;
    kept += character;
  }
  return `${kept}…`;
}

/** Lines whose columns line up, a Chinese character being two wide. Columns of numbers are set right. */
export function table(rows: (string | number)[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => harmless(String(cell))));
  const columns = (rows[0] ?? []).map((_, index) => ({
    size: cells.reduce((widest, row) => Math.max(widest, width(row[index] ?? '')), 0),
    numeric: rows.some((row) => typeof row[index] === 'number'),
  }));
  return cells.map((row) =>
    columns
      .map(({ size, numeric }, index) => {
        const cell = row[index] ?? '';
        const padding = ' '.repeat(size - width(cell));
        return numeric ? padding + cell : cell + padding;
      })
      .join('  ')
      .trimEnd(),
  );
}

export const indent = (lines: string[]) => lines.map((line) => line && `  ${line}`);
export const section = (heading: string, lines: string[]) =>
  lines.length > 0 ? [heading, ...indent(lines)] : [];

export const LISTED = 30;

/** The last line of a list that leaves out `count` entries, if it leaves out any. */
export const andMore = ({ words }: Session, count: number) =>
  count > 0 ? [words('cli.more', { count })] : [];

/** A heading and the first items under it; nothing if there are none. `--json` has them all. */
export function itemList<T extends Summary>(
  session: Session,
  heading: MessageValue,
  items: T[],
  remark: (item: T) => MessageValue | undefined = ({ reason }) => reason && clip(session.show(reason), 160),
  total = items.length,
): string[] {
  const { show, showState, words } = session;
  const rows = items
    .slice(0, LISTED)
    .map((item) => [
      words(`lane.${item.lane}`),
      item.pkid,
      showWallTime(item.scheduledAt),
      showState(item.phase),
      clip(item.subject, 36),
      show(remark(item) ?? ''),
    ]);
  const more = andMore(session, total - rows.length);
  return section(words('cli.list-heading', { heading, total }), [...table(rows), ...more]);
}
