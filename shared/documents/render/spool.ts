import { appendFileSync, readSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { Fault } from '../../faults.ts';
import { type MessageValue, say } from '../../messages/message.ts';
import type { Cell, ResultColumn } from '../../platform/sql/value.ts';
import { createTemporaryFolder, removeTemporaryFolder } from '../../platform/temporary-folder.ts';
import { textLength } from '../../platform/text.ts';
import { displayCount, rowCount } from '../display.ts';
import type { Layout, SectionLayout } from '../layout.ts';

export const MAX_REPORT_ROWS = 500_000;
const MAX_REPORT_MB = 512;
const MAX_COLUMNS = 200;
/** A row is in memory whole, several times over. */
const MAX_ROW_LENGTH = 5_000_000;
/** In characters, so that rows that hold whole documents do not pile up. */
const BATCH_LENGTH = 32_000;

/**
 * One result set on disk: the file holds its batches of rows one after another, each a JSON array.
 * V8's own serialiser is faster, but keeps every row alive through a collection, which balloons the app's heap.
 */
export interface SpooledSection {
  layout: SectionLayout;
  columns: readonly ResultColumn[];
  path: string;
  batchBytes: number[];
  rowCount: number;
}

/**
 * A temporary folder that takes a report's rows as they arrive, and later its files. Disposing deletes it.
 * Writes are synchronous, so rows never pile up in memory behind a slow disk.
 */
export class Spool implements AsyncDisposable {
  readonly directory: string;
  readonly #layout: Layout;
  readonly #sections: SpooledSection[] = [];
  #batch = '';
  #rows = 0;
  #bytes = 0;

  private constructor(directory: string, layout: Layout) {
    this.directory = directory;
    this.#layout = layout;
  }

  static async create(layout: Layout): Promise<Spool> {
    return new Spool(await createTemporaryFolder(), layout);
  }

  /** Starts the next result set, empty or not. Refuses at once if it lacks a column that the layout names. */
  beginSection(columns: readonly ResultColumn[]): void {
    this.#flush();
    const index = this.#sections.length;
    const layout = this.#layout.sections[index];
    if (!layout) throw new Fault('item', say('layout.too-many-results', { expected: index }));
    const listed = layout.columns ?? [];
    const named = [
      layout.subtotal,
      layout.currency,
      layout.measure,
      ...listed.flatMap(({ name, compare }) => [name, compare]),
    ];
    for (const wanted of named) sourceIndex({ layout, columns }, wanted);
    const shown = listed.length || columns.length - (layout.subtotal ? 1 : 0);
    if (shown < 1 || shown > MAX_COLUMNS) {
      throw new Fault('item', say('layout.column-count', { title: layout.title, shown, most: MAX_COLUMNS }));
    }
    const path = join(this.directory, `section-${index + 1}.rows`);
    writeFileSync(path, '');
    this.#sections.push({ layout, columns, path, batchBytes: [], rowCount: 0 });
  }

  /** Adds rows to the current result set, with cells in the order of its columns. */
  append(rows: readonly (readonly Cell[])[]): void {
    const section = this.#sections.at(-1);
    if (!section) throw new Error('Rows were appended before beginSection');
    this.#rows += rows.length;
    section.rowCount += rows.length;
    if (this.#rows > MAX_REPORT_ROWS) throw tooLarge(rowCount(MAX_REPORT_ROWS), section);
    for (const row of rows) {
      if (textLength(row) > MAX_ROW_LENGTH) {
        throw tooLarge(say('render.row-length', { count: displayCount(MAX_ROW_LENGTH) }), section);
      }
      this.#batch += (this.#batch && ',') + JSON.stringify(row);
      if (this.#batch.length >= BATCH_LENGTH) this.#flush();
    }
  }

  /** Every section of the layout; a query that returned too few result sets is a fault. */
  sections(): SpooledSection[] {
    this.#flush();
    const [returned, expected] = [this.#sections.length, this.#layout.sections.length];
    if (returned < expected) throw new Fault('item', say('layout.too-few-results', { expected, returned }));
    return this.#sections;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await removeTemporaryFolder(this.directory);
  }

  #flush(): void {
    const section = this.#sections.at(-1);
    if (!section || !this.#batch) return;
    const batch = Buffer.from(`[${this.#batch}]`);
    this.#batch = '';
    this.#bytes += batch.length;
    if (this.#bytes > MAX_REPORT_MB * 2 ** 20) throw tooLarge(`${MAX_REPORT_MB} MB`, section);
    appendFileSync(section.path, batch);
    section.batchBytes.push(batch.length);
  }
}

function tooLarge(limit: MessageValue, { layout }: SpooledSection): Fault {
  return new Fault('item', say('render.too-large', { limit, title: layout.title }));
}

export async function* sourceBatches({ path, batchBytes }: SpooledSection): AsyncGenerator<Cell[][]> {
  await using file = await open(path);
  const buffer = Buffer.alloc(batchBytes.reduce((most, length) => Math.max(most, length), 0));
  for (const length of batchBytes) {
    // A blocking read, since handing each small batch to another thread costs more than reading it.
    readSync(file.fd, buffer, 0, length, null);
    yield JSON.parse(buffer.toString('utf8', 0, length));
  }
}

/** Where a column that the layout names is in the section's result set, or -1 if it names none. */
export function sourceIndex(
  { layout, columns }: Pick<SpooledSection, 'layout' | 'columns'>,
  wanted: string | false | undefined,
): number {
  if (!wanted) return -1;
  const names = columns.map(({ name }) => name);
  const fold = (name: string) => (names.includes(wanted) ? name : name.toLowerCase());
  const [index, other] = names.flatMap((name, at) => (fold(name) === fold(wanted) ? at : []));
  if (index !== undefined && other === undefined) return index;
  const about = { title: layout.title, wanted };
  if (index === undefined) throw new Fault('item', say('layout.column-missing', { ...about, names }));
  throw new Fault('item', say('layout.column-twice', about));
}
