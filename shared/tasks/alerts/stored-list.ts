import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { chunks } from '../../platform/text.ts';
import { columnRoles, type FindingRow, type FindingColumn } from './findings.ts';
import { firstFormat } from './stored-list-v1.ts';

/** What a mail listed, and under which criterion. */
export interface ListRecord {
  columns: FindingColumn[];
  rows: FindingRow[];
  threshold: string | null;
}

export interface StoredList {
  /** 1 is release 0.1.0's, which has neither the threshold nor the rows that cannot be judged. */
  format: 1 | 2;
  columns: FindingColumn[];
  threshold?: string | null | undefined;
  /** Unpacked as they are read, once. */
  rows: AsyncIterable<FindingRow> | Iterable<FindingRow>;
}

const ROWS_PER_LINE = 500;

const valueTypes = ['text', 'integer', 'decimal', 'float', 'boolean', 'date', 'time', 'datetime'] as const;
const heading = z.object({
  format: z.literal(2),
  columns: z.array(z.object({ label: z.string(), role: z.enum(columnRoles), type: z.enum(valueTypes) })),
  threshold: z.string().nullable(),
});
const lineOfRows = z.array(
  z.tuple([z.string(), z.string(), z.array(z.string().nullable()), z.string().nullable()]),
);

/** Gzipped lines of JSON, in base64: a heading, then rows. No more than a line is ever held as text. */
export async function packList({ columns, rows, threshold }: ListRecord): Promise<string> {
  function* lines() {
    yield `${JSON.stringify({ format: 2, columns, threshold })}\n`;
    for (const some of chunks(rows, ROWS_PER_LINE)) {
      yield `${JSON.stringify(some.map(({ key, state, cells, unjudged }) => [key, state, cells, unjudged]))}\n`;
    }
  }
  return (await buffer(Readable.from(lines()).pipe(createGzip()))).toString('base64');
}

export async function unpackList(packed: string): Promise<StoredList> {
  const lines = jsonLines(createGunzip().end(Buffer.from(packed, 'base64')).setEncoding('utf8'));
  async function* rows() {
    for await (const line of lines) {
      for (const [key, state, cells, unjudged] of lineOfRows.parse(line)) {
        yield { key, state, cells, unjudged: unjudged ?? undefined };
      }
    }
  }
  const first = z.union([heading, firstFormat]).parse((await lines.next()).value);
  return first.format === 1 ? first : { ...first, rows: rows() };
}

/** `readline` reads far ahead, and also ends a line at U+2028, which JSON leaves as it is. */
export async function* jsonLines<Line = unknown>(texts: AsyncIterable<string>): AsyncGenerator<Line, void> {
  let open = '';
  for await (const chunk of texts) {
    const [first = '', ...others] = chunk.split('\n');
    open += first;
    for (const next of others) {
      yield JSON.parse(open);
      open = next;
    }
  }
  if (open) yield JSON.parse(open);
}

/** The same for the same keys and states, in any order. It stands in for a list that is no longer stored. */
export function fingerprintOf(rows: FindingRow[]): string {
  const entries = rows.map(({ key, state }) => JSON.stringify([key, state]));
  return createHash('sha256').update(entries.sort().join()).digest('hex');
}

/** For when there is no stored list to compare with. */
export function differsFrom(last: { fingerprint: string } | undefined, rows: FindingRow[]): boolean {
  return last ? fingerprintOf(rows) !== last.fingerprint : rows.length > 0;
}
