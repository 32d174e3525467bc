import { type Language, say, type Words, wordsIn } from '../../../messages/message.ts';
import type { Cell } from '../../../platform/sql/value.ts';
import { textWidth } from '../../../platform/text.ts';
import { DAY } from '../../../platform/time/clock.ts';
import { displayCount, numberFormat, withAside } from '../../display.ts';
import { formatValue, isNumeric, isTemporal, TEMPORAL_CELL, type ValueStyle } from '../../values/format.ts';
import { namespaces, type Part, xml } from '../office/package.ts';
import { Numbering, type Style, Styles } from './styles.ts';

export interface Sheet {
  name: string;
  content: Part['content'];
  links?: Part[];
  /** The filtered range. Its first row, and its columns up to `lastNameColumn`, are on every printed page. */
  filter?: { headerRow: number; range: string; lastNameColumn: string };
}

/** Writes the XML of the cell at an address such as `B7`. */
type CellWriter = (address: string, cell: Cell) => string;

/** Text wider than this, in em, wraps. */
export const WIDEST_COLUMN = 32;
const MAX_CELL_LENGTH = 32_767;
export const MAX_DIGITS = 15;
const SERIAL_OF_1970 = 25_569;
/** Excel counts a 29 February 1900 that never was, so its earlier serials are a day out. */
const FIRST_TRUE_SERIAL = 61;
/** Some previewers show only shared text, but sharing all of a large report's would hold it in memory. */
const MAX_SHARED_CHARACTERS = 200_000;

/** The styles and text that a workbook's sheets share, and the typed cells that use them. */
export class Book {
  readonly #styles = new Styles();
  readonly #strings = new Numbering();
  #sharedCharacters = 0;
  readonly language: Language;
  readonly words: Words;

  constructor(language: Language) {
    this.language = language;
    this.words = wordsIn(language);
  }

  /** A one-off cell of text. */
  text(address: string, text: string, style: Style): string {
    return this.#textCell(address, text, this.#styles.id(style));
  }

  formula(address: string, formula: string, value: string, column: ValueStyle, style: Style): string {
    const id = this.#styles.id({ ...style, ...amountStyle(column, value) });
    return `<c r="${address}" s="${id}"><f>${formula}</f><v>${value}</v></c>`;
  }

  cellWriter(column: ValueStyle, base: Style): CellWriter {
    const { type } = column;
    const align = isNumeric(column) ? 'right' : 'left';
    const styleId = (style: Style) => this.#styles.id({ align, ...base, ...style });
    const plain = styleId(type === 'code' || type === 'text' ? { format: '@' } : {});
    const quoted = styleId({ quoted: true });
    const wrapped = styleId({ quoted: true, wrap: true, vertical: 'top' });
    const writeText: CellWriter = (address, cell) => {
      if (cell === null) return `<c r="${address}" s="${plain}"/>`;

      return this.#textCell(address, cell, wraps(cell) ? wrapped : /^[=+@-]/.test(cell) ? quoted : plain);
    };
    if (type === 'text' || type === 'code') return writeText;

    const isDate = isTemporal(column);
    const typed = styleId(isDate ? { format: temporalFormat(column) } : amountStyle(column));
    const beforeValue = `" s="${typed}"><v>`;
    return (address, cell) => {
      if (cell === null) return `<c r="${address}" s="${typed}"/>`;
      const value = isDate ? dateSerial(cell, column) : fitsExcel(cell, column) ? cell : undefined;
      if (value === undefined) return writeText(address, formatValue(cell, column));
      if (!isDate && mayRoundToZero(cell, column)) {
        return `<c r="${address}" s="${styleId(amountStyle(column, cell))}"><v>${value}</v></c>`;
      }
      return `<c r="${address}${beforeValue}${value}</v></c>`;
    };
  }

  toPart(sheets: Sheet[]): Part {
    const names = sheets.flatMap(({ name, filter }, index) => {
      if (!filter) return [];
      const sheet = `'${name.replaceAll("'", "''")}'`;
      return xml`<definedName name="_xlnm._FilterDatabase" localSheetId="${index}" hidden="1">${sheet}!${filter.range.replace(/[A-Z]+|\d+/g, '$$$&')}</definedName>
        <definedName name="_xlnm.Print_Titles" localSheetId="${index}">${sheet}!$A:$${filter.lastNameColumn},${sheet}!$${filter.headerRow}:$${filter.headerRow}</definedName>`;
    });
    return {
      kind: 'workbook',
      path: 'xl/workbook.xml',
      content: xml`<workbook xmlns="${namespaces.sheet}" xmlns:r="${namespaces.relationships}">
        <workbookPr/><bookViews><workbookView/></bookViews>
        <sheets>${sheets.map(({ name }, index) => xml`<sheet name="${name}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`)}</sheets>
        ${names.length > 0 && xml`<definedNames>${names}</definedNames>`}
      </workbook>`,
      // The sheets come first: writing them is what gathers the styles and the text.
      links: [
        ...sheets.map(({ content, links }, index): Part => {
          return { kind: 'worksheet', path: `xl/worksheets/sheet${index + 1}.xml`, content, links };
        }),
        { kind: 'styles', path: 'xl/styles.xml', content: () => [this.#styles.toXml()] },
        { kind: 'sharedStrings', path: 'xl/sharedStrings.xml', content: () => [this.#stringsXml()] },
      ],
    };
  }

  #textCell(address: string, text: string, style: number): string {
    let id = this.#strings.get(text);
    if (id === undefined && this.#sharedCharacters + text.length <= MAX_SHARED_CHARACTERS) {
      this.#sharedCharacters += text.length;
      id = this.#strings.id(text);
    }
    return id === undefined
      ? `<c r="${address}" s="${style}" t="inlineStr"><is>${textXml(text, this.language)}</is></c>`
      : `<c r="${address}" s="${style}" t="s"><v>${id}</v></c>`;
  }

  #stringsXml(): string {
    const items = Array.from(this.#strings.keys(), (text) => `<si>${textXml(text, this.language)}</si>`);
    return `<sst xmlns="${namespaces.sheet}">${items.join('')}</sst>`;
  }
}

export function wraps(text: string): boolean {
  return text.includes('\n') || (text.length > WIDEST_COLUMN && textWidth(text) > WIDEST_COLUMN);
}

function mayRoundToZero(amount: string, { decimals }: ValueStyle): boolean {
  return amount.startsWith(decimals > 0 ? '0.0' : '0.', amount[0] === '-' ? 1 : 0);
}

/** With the places that the other formats show of `amount`, if it is given. */
function amountStyle(column: ValueStyle, amount?: string): Style {
  const decimals = amount ? (/\.(\d+)/.exec(formatValue(amount, column))?.[1]?.length ?? 0) : column.decimals;
  const format = numberFormat({ ...column, decimals });
  return { align: 'right', format: `${format}_);[Red]-${format}_)` };
}

function temporalFormat({ type, seconds, decimals }: ValueStyle): string {
  // An unquoted slash stands for the reader's own date separator.
  const day = 'yyyy"/"mm"/"dd';
  const time = seconds ? `hh:mm:ss${decimals > 0 ? `.${'0'.repeat(decimals)}` : ''}` : 'hh:mm';
  return type === 'date' ? day : type === 'time' ? time : `${day} ${time}`;
}

function textXml(text: string, language: Language): string {
  if (text.length <= MAX_CELL_LENGTH && !/[&<>_\s]/.test(text)) return `<t>${text}</t>`;
  // Excel reads `_x000D_` as an escape, so a literal one needs its underscore escaped.
  if (text.length <= MAX_CELL_LENGTH)
    return xml`<t xml:space="preserve">${text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')}</t>`.markup;
  const kept = text.slice(0, MAX_CELL_LENGTH - 50).toWellFormed();
  const cut = say('document.cell-cut', { count: displayCount(text.length - kept.length) });
  return textXml(withAside(`${kept}…`, cut, language), language);
}

/** Excel keeps 15 digits. An amount that shows more goes in as text, rather than as a different amount. */
export function fitsExcel(amount: string, column: ValueStyle): boolean {
  if (amount.length < MAX_DIGITS) return true;
  const shown = formatValue(amount, column);
  return !shown.includes('E') && shown.replace(/\D/g, '').replace(/^0+|0+$/g, '').length <= MAX_DIGITS;
}

/** Holds only what the column shows, since Excel would round 23:59:59.997 up to the next day. */
function dateSerial(cell: string, { type, decimals }: ValueStyle): number | undefined {
  const [whole, date, minute = '00:00', second = ':00', fraction = ''] = TEMPORAL_CELL.exec(cell) ?? [];
  if (!whole) return undefined;
  const milliseconds = fraction.slice(0, decimals).padEnd(3, '0');
  const time = type === 'date' ? 0 : Date.parse(`1970-01-01T${minute}${second}.${milliseconds}Z`) / DAY;
  if (Number.isNaN(time)) return undefined;
  if (type === 'time') return time;
  const instant = Date.parse(date ?? '');
  const serial = instant / DAY + SERIAL_OF_1970;
  const day = Number(cell.slice(8, 10));
  const exists = day <= 28 || new Date(instant).getUTCDate() === day;
  return exists && serial >= FIRST_TRUE_SERIAL ? serial + time : undefined;
}
