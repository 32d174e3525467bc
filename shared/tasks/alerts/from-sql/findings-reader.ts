import { appendFileSync, createReadStream } from 'node:fs';
import { join } from 'node:path';
import { Fault } from '../../../faults.ts';
import { say } from '../../../messages/message.ts';
import type { RowSink } from '../../../platform/sql/typed-rows.ts';
import type { Cell, ResultColumn } from '../../../platform/sql/value.ts';
import { createTemporaryFolder, removeTemporaryFolder } from '../../../platform/temporary-folder.ts';
import { cleanText, clip } from '../../../platform/text.ts';
import type { ListSize, WaitForMemory } from '../alert-turn.ts';
import { columnRoles, type FindingColumn, type FindingRow, type Findings, stylerFor } from '../findings.ts';
import { jsonLines } from '../stored-list.ts';

const MAX_COLUMNS = 30;
export const MAX_FINDINGS = 200_000;
const MAX_CHARACTERS = 50_000_000;
/** In characters. */
const BATCH_LENGTH = 32_000;
/** Of each column. Rows share their dates and names, so one copy of each is kept. */
const MOST_SHARED_VALUES = 2000;

export type FindingVisitor = (row: FindingRow, columns: FindingColumn[]) => void;

/** Takes the rows of a findings procedure as they arrive. Given a visitor, it hands them on and keeps none. */
export class FindingsReader implements RowSink {
  readonly #visit: FindingVisitor | undefined;
  readonly #rows: FindingRow[] = [];
  #shape: ReturnType<typeof shapeOf> | undefined;
  #resultSets = 0;
  #fault: Fault | undefined;

  constructor(visit?: FindingVisitor) {
    this.#visit = visit;
  }

  columns(columns: ResultColumn[]): void {
    if (++this.#resultSets === 1) this.#shape = shapeOf(columns);
  }

  row(cells: Cell[]): void {
    if (!this.#shape || this.#resultSets > 1 || this.#fault) return;
    const row = this.#shape.read(cells);
    if (row instanceof Fault) this.#fault = row;
    else if (this.#visit) this.#visit(row, this.#shape.columns);
    else this.#rows.push(row);
  }

  /** Refuses bad rows only now, so that the procedure has ended and its audit row is complete. */
  finish(): Findings {
    if (!this.#shape || this.#resultSets > 1) {
      throw new Fault('item', say('alert.result-sets', { count: this.#resultSets }));
    }
    if (this.#fault) throw this.#fault;
    const keys = new Set<string>();
    for (const { key } of this.#rows) {
      if (!key) throw new Fault('item', say('alert.no-key'));
      if (keys.has(key)) throw new Fault('item', say('alert.key-twice', { value: clip(key, 60) }));
      keys.add(key);
    }
    const { columns, keyType, stateType } = this.#shape;
    return { columns, rows: this.#rows, keyType, stateType };
  }
}

/** Rows go to disk as they arrive, so an alert waits for memory with its query ended, and a slow query holds none. */
export async function readFindings(
  call: (sink: RowSink) => Promise<unknown>,
  waitForMemory: WaitForMemory,
): Promise<Findings> {
  const folder = await createTemporaryFolder();
  try {
    const path = join(folder, 'findings.rows');
    const reader = new FindingsReader();
    const size: ListSize = { rows: 0, cells: 0, characters: 0 };
    let batch = '';
    const flush = () => {
      appendFileSync(path, `[${batch}]\n`);
      batch = '';
    };
    await call({
      columns: (columns) => reader.columns(columns),
      row(cells) {
        size.cells += cells.length;
        for (const cell of cells) size.characters += cell?.length ?? 0;
        if (++size.rows > MAX_FINDINGS)
          throw new Fault('item', say('alert.too-many-rows', { most: MAX_FINDINGS }));
        if (size.characters > MAX_CHARACTERS)
          throw new Fault('item', say('alert.too-much-text', { most: MAX_CHARACTERS }));
        batch += (batch && ',') + JSON.stringify(cells);
        if (batch.length >= BATCH_LENGTH) flush();
      },
    });
    flush();
    await waitForMemory(size);
    for await (const rows of jsonLines<Cell[][]>(createReadStream(path, 'utf8'))) {
      for (const cells of rows) reader.row(cells);
    }
    return reader.finish();
  } finally {
    await removeTemporaryFolder(folder);
  }
}

/** Which column of a result set is which. */
function shapeOf(given: ResultColumn[]) {
  const names = given.map(({ name }) => name);
  const folded = names.map((name) => name.toLowerCase());
  const [keyAt, stateAt] = [folded.indexOf('key'), folded.indexOf('state')];
  const unjudgedAt = folded.findIndex((name) => name.endsWith(':unjudged'));
  const shown = given.flatMap((column, at) =>
    [keyAt, stateAt, unjudgedAt].includes(at) ? [] : { at, column: describe(column, at) },
  );
  const readers = shown.map(({ at, column }) => cellReader(column, at));
  const groups = shown.filter(({ column }) => column.role === 'group').length;
  // Matters only if there are rows: a procedure may say "nothing" with any empty result.
  const isWrong =
    keyAt < 0 || stateAt < 0 || groups > 1 || shown.length === groups || shown.length > MAX_COLUMNS;
  return {
    columns: isWrong ? [] : shown.map(({ column }) => column),
    keyType: given[keyAt]?.type ?? 'text',
    stateType: given[stateAt]?.type ?? 'text',
    read(values: Cell[]): FindingRow | Fault {
      if (isWrong) return new Fault('item', say('alert.wrong-columns', { most: MAX_COLUMNS, names }));
      let fault: Fault | undefined;
      const cells = readers.map((read) => {
        const cell = read(values);
        if (!(cell instanceof Fault)) return cell;
        fault ??= cell;
        return null;
      });
      const text = (at: number) => values[at]?.trimEnd() ?? '';
      const unjudged = cleanText(text(unjudgedAt)) || undefined;
      return fault ?? { key: text(keyAt), state: text(stateAt), cells, unjudged };
    },
  };
}

function describe({ name, type }: ResultColumn, at: number): FindingColumn {
  const role = columnRoles.find((each) => each !== 'plain' && name.toLowerCase().endsWith(`:${each}`));
  // Stored lists are matched by label, so an unnamed column's does not follow the language.
  const label = (role ? name.slice(0, -role.length - 1) : name).trim() || `欄 ${at + 1}`;
  return { label, role: role ?? 'plain', type };
}

function cellReader(column: FindingColumn, at: number): (cells: Cell[]) => Cell | Fault {
  const styler = stylerFor(column);
  const known = new Map<string, Cell>();
  return (cells) => {
    const value = cells[at] ?? null;
    if (value === null) return null;
    const shared = known.get(value);
    if (shared !== undefined) return shared;
    const read = styler.read(value);
    if (read === undefined) {
      return new Fault('item', say('alert.not-a-number', { label: column.label, value: clip(value, 30) }));
    }
    const cell = cleanText(read ?? '') || null;
    if (known.size < MOST_SHARED_VALUES) known.set(value, cell);
    return cell;
  };
}
