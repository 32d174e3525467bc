import { type Language, wordsIn } from '../../messages/message.ts';
import { decimalText } from '../../platform/decimal.ts';
import { type Cell, holdsNumbers, type ValueType } from '../../platform/sql/value.ts';
import { type DisplayType, isNumeric, isTemporal, type ValueStyle } from './format.ts';

/** What a layout, or a findings column's suffix, says about a column. */
type DeclaredStyle = Partial<Pick<ValueStyle, 'type' | 'decimals'>>;

/** A longer fraction came from a division, and is shown to `ROUNDED_PLACES`. */
const MOST_PLACES = 6;
const ROUNDED_PLACES = 4;
const MOST_SECOND_PLACES = 3;

const WRITTEN_DATE =
  /^(\d{4})([-/]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.(\d*?)0*)?)?$/;

/** Reads a column's cells, and settles how to show them from its SQL type, its declaration and its values. */
export class ColumnStyler {
  readonly type: DisplayType;
  readonly #sqlType: ValueType;
  readonly #declared: DeclaredStyle;
  readonly #numeric: boolean;
  readonly #temporal: boolean;
  readonly #yes: string;
  readonly #no: string;
  #places = 0;
  #hasTime = false;
  #hasSeconds = false;

  constructor(sqlType: ValueType, declared: DeclaredStyle = {}, language: Language = 'zh-TW') {
    this.type = declared.type ?? naturalType(sqlType);
    this.#sqlType = sqlType;
    this.#yes = wordsIn(language)('document.yes');
    this.#no = wordsIn(language)('document.no');
    this.#declared = declared;
    this.#numeric = isNumeric(this);
    this.#temporal = isTemporal(this);
  }

  /** The cell in the form of the column's type. Undefined if that is a number and the cell is not. */
  read(cell: Cell): Cell | undefined {
    if (cell === null) return null;
    const sqlType = this.#sqlType;
    if (this.#numeric) {
      if (holdsNumbers(sqlType)) return cell;
      return cell.trim() === '' ? null : decimalText(cell);
    }
    if (sqlType === 'boolean') return cell === '1' ? this.#yes : this.#no;
    if (!this.#temporal || (sqlType !== 'text' && sqlType !== 'integer')) return cell;
    const [whole, year, , month, day, minute, second = ':00', fraction] =
      WRITTEN_DATE.exec(cell.trim()) ?? [];
    const time = minute ? ` ${minute}${second}${fraction ? `.${fraction}` : ''}` : '';
    return whole ? `${year}-${month}-${day}${time}` : cell;
  }

  /** Takes note of a cell that `read` gave. */
  add(cell: Cell): void {
    if (cell === null || !(this.#numeric || this.#temporal)) return;
    const point = cell.indexOf('.');
    if (point >= 0) this.#places = Math.max(this.#places, cell.length - point - 1);
    if (this.#numeric || this.#hasSeconds || !cell.includes(':')) return;
    this.#hasTime ||= !cell.endsWith('00:00:00');
    this.#hasSeconds = !cell.endsWith(':00');
  }

  style(): ValueStyle {
    const { type, decimals } = this.#declared;
    if (this.#numeric) {
      const mayBeCode =
        type === undefined && decimals === undefined && this.#sqlType !== 'decimal' && this.#places === 0;
      return { type: this.type, decimals: decimals ?? this.#naturalPlaces(), grouped: !mayBeCode };
    }
    const onlyDays = this.type === 'datetime' && type === undefined && !this.#hasTime;
    if (onlyDays || this.type === 'date') return { type: 'date', decimals: 0 };
    if (!this.#temporal) return { type: this.type, decimals: 0 };
    const places = Math.min(decimals ?? this.#places, MOST_SECOND_PLACES);
    return { type: this.type, decimals: places, seconds: this.#hasSeconds };
  }

  /** As many places as the data has, and cents in pairs. */
  #naturalPlaces(): number {
    if (this.type === 'percent') return this.#places > 3 ? 2 : 1;
    if (this.#places === 1) return 2;
    return this.#places > MOST_PLACES ? ROUNDED_PLACES : this.#places;
  }
}

function naturalType(sqlType: ValueType): DisplayType {
  if (sqlType === 'date' || sqlType === 'time' || sqlType === 'datetime') return sqlType;
  return holdsNumbers(sqlType) ? 'number' : 'text';
}
