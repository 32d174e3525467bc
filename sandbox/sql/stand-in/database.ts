import { randomUUID } from 'node:crypto';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import type { ProcedureName } from '../../../shared/platform/sql/procedures/all.ts';
import { type ResultSet, type Row, SqlError, type Value } from '../../services/tds/server.ts';

export type Arguments = Record<string, Value | undefined>;

/** Repeats one T-SQL procedure. It returns the result sets, or throws a `SqlError`. */
export type Procedure = (database: Database, given: Arguments) => ResultSet[] | void;

export type Procedures = { [Name in ProcedureName]?: Procedure };

const bindable = (value: Value | undefined): SQLInputValue =>
  typeof value === 'boolean' ? Number(value) : (value ?? null);

/** A company's three databases in one. Times are text, which sorts as they do. */
export class Database {
  readonly #sqlite = new DatabaseSync(':memory:', { allowUnknownNamedParameters: true });
  readonly #statements = new Map<string, StatementSync>();

  constructor(schema: string) {
    this.#sqlite.function('new_id', () => randomUUID());
    // SQLite would take a negative LIMIT for none.
    this.#sqlite.function('top', (rows) => {
      if (Number(rows) < 0) throw new SqlError(127, 'A TOP N or FETCH rowcount value may not be negative.');
      return rows;
    });
    this.#sqlite.exec(schema);
  }

  /** Binds `:name` or `@name` from `given`. */
  all(sql: string, given: Arguments = {}): Row[] {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    const bound = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, bindable(value)]));
    statement.setReadBigInts(true);
    const rows = statement.all(bound);
    // Like the driver, this gives as text what a number cannot hold.
    for (const row of rows)
      for (const [column, value] of Object.entries(row))
        if (typeof value === 'bigint')
          row[column] = Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    return rows as Row[];
  }

  one(sql: string, given?: Arguments): Row | undefined {
    return this.all(sql, given)[0];
  }

  insert(table: string, row: Arguments): void {
    const columns = Object.keys(row);
    const values = columns.map((column) => `:${column}`);
    this.all(`INSERT INTO ${table} (${columns.join()}) VALUES (${values.join()})`, row);
  }
}

/** A JSON array parameter, with what `jsonText` encoded put back. */
export function jsonRows(parameter: Value | undefined): Arguments[] {
  return JSON.parse(String(parameter), (_, value: unknown) =>
    typeof value === 'string' ? value.replace(/%(22|5C|25)/g, decodeURIComponent) : value,
  ) as Arguments[];
}

/** The SQLite expression for a time moved by some seconds. */
export function plusSeconds(time: string, seconds: string): string {
  return `strftime('%Y-%m-%dT%H:%M:%f', ${time}, (${seconds}) || ' seconds')`;
}

/** The SQLite expression for a UTC time in the company's zone. */
export function wallTime(utc: string): string {
  return plusSeconds(utc, '(SELECT utc_offset_minutes * 60 FROM control)');
}
