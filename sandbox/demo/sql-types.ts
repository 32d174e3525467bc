import Big from 'big.js';
import type { Value } from '../../shared/platform/sql/connection.ts';
import { parseWallTime } from '../../shared/platform/time/wall-time.ts';
import { WrittenNumber } from './json-tree.ts';

export type JsonCell = null | boolean | string | WrittenNumber;

/** A column's T-SQL type and its values. Numbers and times are text, which keeps them exact. */
interface TypedValues {
  type: string;
  values: Value[];
}

const MOST_DIGITS = 38;
const PLAIN_DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const TIME = String.raw`([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,7})?)?`;
const DATE = String.raw`(?!0000)\d{4}-\d\d-\d\d`;
const TIME_TYPES: [type: string, pattern: RegExp][] = [
  ['time', new RegExp(`^${TIME}$`)],
  ['date', new RegExp(`^${DATE}$`)],
  ['datetime2', new RegExp(`^${DATE}([T ]${TIME})?$`)],
  ['datetimeoffset', new RegExp(`^${DATE}[T ]${TIME}(Z|[+-]((0\\d|1[0-3]):[0-5]\\d|14:00))$`)],
];

const textOf = (cell: NonNullable<JsonCell>) => (cell instanceof WrittenNumber ? cell.text : String(cell));

export function asText(cells: JsonCell[]): TypedValues {
  return { type: 'nvarchar(max)', values: cells.map((cell) => (cell === null ? null : textOf(cell))) };
}

/** The SQL type that a column of JSON values means. Among numbers or dates, blank text is NULL. */
export function inferType(cells: JsonCell[]): TypedValues {
  const isGiven = (cell: JsonCell): cell is NonNullable<JsonCell> => cell !== null && cell !== '';
  const given = cells.filter(isGiven);
  const typed = (type: string, convert: (text: string) => Value) => ({
    type,
    values: cells.map((cell) => (isGiven(cell) ? convert(textOf(cell)) : null)),
  });
  if (given.length === 0) return asText(cells);
  if (given.every((cell) => typeof cell === 'boolean')) return typed('bit', (text) => text === 'true');

  const texts = given.map(textOf);
  // Text of digits alone may be a code, unless it stands among numbers.
  const numeric =
    given.every((cell) => cell instanceof WrittenNumber || PLAIN_DECIMAL.test(String(cell))) &&
    given.some((cell) => cell instanceof WrittenNumber || String(cell).includes('.'));
  if (numeric) {
    const exact = exactType(texts);
    if (exact) return typed(exact.type, (text) => new Big(text).toFixed(exact.scale));
    const fits = given.every((cell) => cell instanceof WrittenNumber && Number.isFinite(Number(cell.text)));
    return fits ? typed('float', Number) : asText(cells);
  }

  const [type] = TIME_TYPES.find(([, pattern]) => texts.every((text) => pattern.test(text))) ?? [];
  if (!type) return asText(cells);
  const days = new Set(type === 'time' ? [] : texts.map((text) => text.slice(0, 10)));
  return days.values().every(parseWallTime) ? typed(type, (text) => inFull(type, text)) : asText(cells);
}

/** Undefined if no `decimal` holds them all. */
export function exactType(numbers: string[]): { type: string; scale: number } | undefined {
  let [whole, scale] = [1, 0];
  for (const text of numbers) {
    const { c: digits, e: exponent } = new Big(text);
    const writtenPlaces = /\.(\d+)$/.exec(text)?.[1]?.length ?? 0;
    whole = Math.max(whole, exponent + 1);
    scale = Math.max(scale, digits.length - exponent - 1, writtenPlaces);
  }
  if (whole + scale > MOST_DIGITS) return undefined;
  if (scale === 0 && numbers.every((text) => new Big(text).abs().lt('9223372036854775808')))
    return { type: 'bigint', scale };
  return { type: `decimal(${whole + scale},${scale})`, scale };
}

/** SQL Server reads ISO 8601 only with its seconds. */
function inFull(type: string, text: string): string {
  if (type === 'date') return text;
  if (type === 'datetime2' && text.length === 10) return `${text}T00:00:00`;
  return text
    .replace(' ', 'T')
    .replace(/(?<=^|T)\d\d:\d\d(?!:)/, '$&:00')
    .replace('Z', '+00:00');
}
