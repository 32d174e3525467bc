import type { Row, Value } from '../../../shared/platform/sql/connection.ts';

export type { Row, Value };

/** A result set whose columns have T-SQL types, such as `decimal(18,2)`. Values are written as T-SQL would read them. */
export interface TypedResult {
  columns: { name: string; type: string }[];
  rows: Value[][];
}

/** Plain rows are `float`, `bit` or `nvarchar`, as their values are. */
export type ResultSet = Row[] | TypedResult;

/** What RAISERROR or THROW would raise. */
export class SqlError extends Error {
  override readonly name = 'SqlError';
  readonly number: number;

  constructor(number: number, message: string) {
    super(message);
    this.number = number;
  }
}
