import type { Value } from './values.ts';

export function parseLogin(payload: Buffer) {
  const field = (entry: number) => {
    const start = payload.readUInt16LE(entry);
    return payload.subarray(start, start + 2 * payload.readUInt16LE(entry + 2));
  };
  const unscramble = (byte: number) => ((byte ^ 0xa5) << 4) | ((byte ^ 0xa5) >> 4);
  return {
    packetSize: payload.readUInt32LE(8),
    user: field(40).toString('utf16le'),
    password: Buffer.from(field(44).map(unscramble)).toString('utf16le'),
  };
}

/** As a two-byte length: `max` in a type, NULL in a value, a built-in procedure in place of a name. */
const NO_LENGTH = 0xffff;
const NULL_MAX_VALUE = -1n;
const COLLATION_SIZE = 5;
/** The nullable TDS types that the stand-in reads. */
const DataType = { int: 0x26, bit: 0x68, float: 0x6d, nvarchar: 0xe7 } as const;

export function parseCall(payload: Buffer): { procedure: string; parameters: Record<string, Value> } {
  const cursor = new Cursor(payload.subarray(payload.readUInt32LE(0)));
  const nameLength = cursor.take(2).readUInt16LE();
  if (nameLength === NO_LENGTH) throw new Error('The SQL stand-in runs procedures only, not T-SQL.');
  const procedure = cursor.text(2 * nameLength);
  cursor.take(2); // option flags

  const parameters: Record<string, Value> = {};
  while (!cursor.atEnd) {
    const name = cursor.text(2 * cursor.byte()).replace(/^@/, '');
    cursor.take(1); // status flags
    parameters[name] = readValue(cursor, name);
  }
  return { procedure, parameters };
}

function readValue(cursor: Cursor, name: string): Value {
  const type = cursor.byte();
  switch (type) {
    case DataType.nvarchar:
      return readText(cursor);
    case DataType.int:
      return readFixed(cursor, (bytes) =>
        bytes.length === 8 ? Number(bytes.readBigInt64LE()) : bytes.readIntLE(0, bytes.length),
      );
    case DataType.float:
      return readFixed(cursor, (bytes) => bytes.readDoubleLE());
    case DataType.bit:
      return readFixed(cursor, (bytes) => bytes[0] !== 0);
    default:
      throw new Error(`@${name} has a type that the SQL stand-in does not read (0x${type.toString(16)}).`);
  }
}

function readFixed(cursor: Cursor, decode: (bytes: Buffer) => Value): Value {
  cursor.take(1); // the type's size
  const bytes = cursor.take(cursor.byte());
  return bytes.length === 0 ? null : decode(bytes);
}

function readText(cursor: Cursor): string | null {
  const isMax = cursor.take(2).readUInt16LE() === NO_LENGTH;
  cursor.take(COLLATION_SIZE);
  if (!isMax) {
    const size = cursor.take(2).readUInt16LE();
    return size === NO_LENGTH ? null : cursor.text(size);
  }
  if (cursor.take(8).readBigInt64LE() === NULL_MAX_VALUE) return null;
  const chunks: Buffer[] = [];
  for (let size; (size = cursor.take(4).readUInt32LE()) > 0;) chunks.push(cursor.take(size));
  return Buffer.concat(chunks).toString('utf16le');
}

class Cursor {
  #rest: Buffer;

  constructor(bytes: Buffer) {
    this.#rest = bytes;
  }

  get atEnd(): boolean {
    return this.#rest.length === 0;
  }

  take(size: number): Buffer {
    const taken = this.#rest.subarray(0, size);
    this.#rest = this.#rest.subarray(size);
    return taken;
  }

  byte(): number {
    return this.take(1).readUInt8();
  }

  text(size: number): string {
    return this.take(size).toString('utf16le');
  }
}
