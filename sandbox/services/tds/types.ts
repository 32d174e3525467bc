import Big from 'big.js';
import { DAY, MINUTE } from '../../../shared/platform/time/clock.ts';
import type { Value } from './values.ts';
import type { Writer } from './writer.ts';

/** How a nullable column of one T-SQL type is described and written. */
export interface WireType {
  description: number[];
  null: number[];
  write(writer: Writer, value: NonNullable<Value>): void;
}

const CHINESE_TAIWAN_STROKE = [0x04, 0x04, 0xd0, 0x00, 0x00];
const DAYS_BEFORE_1970 = 719_162;
const DAYS_FROM_1900_TO_1970 = 25_567;
const MOMENT = /^(\d{4}-\d\d-\d\d)?[T ]?(?:(\d\d:\d\d)(?::([\d.]+))?)? ?(?:Z|([+-])(\d\d):(\d\d))?$/;

/** `declared` is such as `int`, `decimal(18,2)` or `time(3)`. */
export function wireType(declared: string): WireType {
  const [name = '', first, second = '0'] = declared.split(/[(), ]+/).filter(Boolean);
  const scale = Number(first ?? 7);
  const timeSize = scale <= 2 ? 3 : scale <= 4 ? 4 : 5;
  const time = ({ seconds }: Moment) => littleEndian(units(seconds, scale), timeSize);
  const date = ({ days }: Moment) => littleEndian(days + DAYS_BEFORE_1970, 3);
  const integer = (size: number) => sized([0x26, size], (text) => littleEndian(BigInt(text), size));
  const moment = (description: number[], bytes: (moment: Moment) => number[]) =>
    sized(description, (text) => bytes(readMoment(text)));
  const since1900 = (size: number, ticksIn: (seconds: number) => number) =>
    moment([0x6f, 2 * size], ({ days, seconds }) => [
      ...littleEndian(days + DAYS_FROM_1900_TO_1970, size),
      ...littleEndian(Math.round(ticksIn(Number(seconds))), size),
    ]);

  switch (name) {
    case 'tinyint':
      return integer(1);
    case 'smallint':
      return integer(2);
    case 'int':
      return integer(4);
    case 'bigint':
      return integer(8);
    case 'bit':
      return sized([0x68, 1], (text) => [Number(text === 'true' || text === '1')]);
    case 'float':
      return { description: [0x6d, 8], null: [0], write: (to, value) => to.byte(8).double(Number(value)) };
    case 'real':
      return sized([0x6d, 4], (text) => new Uint8Array(Float32Array.of(Number(text)).buffer));
    case 'decimal':
    case 'numeric':
      return sized([name === 'decimal' ? 0x6a : 0x6c, 17, Number(first ?? 18), Number(second)], (text) => {
        const whole = units(text, Number(second));
        const magnitude = whole < 0n ? -whole : whole;
        const size = [4, 8, 12].find((bytes) => magnitude >> BigInt(8 * bytes) === 0n) ?? 16;
        return [Number(whole >= 0n), ...littleEndian(magnitude, size)];
      });
    case 'smallmoney':
      return sized([0x6e, 4], (text) => littleEndian(units(text, 4), 4));
    case 'money':
      return sized([0x6e, 8], (text) =>
        [units(text, 4) >> 32n, units(text, 4)].flatMap((half) => littleEndian(half, 4)),
      );
    case 'date':
      return moment([0x28], date);
    case 'time':
      return moment([0x29, scale], time);
    case 'datetime2':
      return moment([0x2a, scale], (at) => [...time(at), ...date(at)]);
    case 'datetimeoffset':
      return moment([0x2b, scale], (at) => [...time(at), ...date(at), ...littleEndian(at.offset, 2)]);
    case 'datetime':
      return since1900(4, (seconds) => seconds * 300);
    case 'smalldatetime':
      return since1900(2, (seconds) => seconds / 60);
    case 'uniqueidentifier':
      return sized([0x24, 16], (text) =>
        // The first three groups are little-endian.
        text.split('-').flatMap((group, index) => [...(index < 3 ? hex(group).reverse() : hex(group))]),
      );
    case 'varbinary':
      return chunked([0xa5, 0xff, 0xff], (text) => hex(text.slice(2)));
    case 'xml':
      return chunked([0xf1, 0], utf16);
    case 'nvarchar':
      return chunked([0xe7, 0xff, 0xff, ...CHINESE_TAIWAN_STROKE], utf16);
    default:
      throw new Error(`The SQL stand-in has no type ${declared}`);
  }
}

const hex = (digits: string) => Buffer.from(digits, 'hex');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const units = (amount: Big | string, scale: number) => BigInt(new Big(amount).times(`1e${scale}`).toFixed(0));

function littleEndian(value: bigint | number, size: number): number[] {
  const bytes: number[] = [];
  for (let rest = BigInt(value); bytes.length < size; rest >>= 8n) bytes.push(Number(rest & 0xffn));
  return bytes;
}

/** A value that follows its length in one byte. */
function sized(description: number[], bytesOf: (text: string) => ArrayLike<number>): WireType {
  return {
    description,
    null: [0],
    write(writer, value) {
      const bytes = bytesOf(String(value));
      writer.byte(bytes.length).bytes(bytes);
    },
  };
}

/** A value of any length: its whole size in eight bytes, then chunks up to an empty one. */
function chunked(description: number[], bytesOf: (text: string) => Buffer): WireType {
  return {
    description,
    null: Array<number>(8).fill(0xff),
    write(writer, value) {
      const bytes = bytesOf(String(value));
      writer.uint32(bytes.length).uint32(0);
      if (bytes.length > 0) writer.uint32(bytes.length).bytes(bytes);
      writer.uint32(0);
    },
  };
}

/** In UTC: days since 1970 and seconds since midnight. `offset` is in minutes. */
interface Moment {
  days: number;
  seconds: Big;
  offset: number;
}

function readMoment(text: string): Moment {
  const parts = MOMENT.exec(text);
  if (!parts) throw new Error(`Conversion failed when converting date and/or time from "${text}"`);
  const [, date = '1970-01-01', time = '00:00', second = '0', sign = '+', hours = 0, minutes = 0] = parts;
  const offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes));
  const instant = Date.parse(`${date}T${time}Z`) - offset * MINUTE;
  const days = Math.floor(instant / DAY);
  return { days, seconds: new Big(second).plus((instant - days * DAY) / 1000), offset };
}
