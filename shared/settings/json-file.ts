import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { Fault } from '../faults.ts';
import { type Message, say } from '../messages/message.ts';

/** JSON as editors and .NET allow it: with comments and trailing commas. An error quotes no text, which may be a secret. */
export function parseJson(text: string): { value: unknown; error: ParseError | undefined } {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  return { value, error: errors[0] };
}

export async function readJsonFile(path: string, encodingCure?: Message): Promise<unknown> {
  return parseJsonFile(path, await readTextFile(path, encodingCure));
}

export function parseJsonFile(path: string, text: string): unknown {
  const { value, error } = parseJson(text);
  if (!error) return value;
  const line = text.slice(0, error.offset).split('\n').length;
  throw new Fault('item', say('text-file.not-json', { path, line, text: printParseErrorCode(error.error) }));
}

/** UTF-8, or UTF-16 with its byte-order mark. */
export async function readTextFile(path: string, cure = say('text-file.save-as-utf8')): Promise<string> {
  const bytes = await readFile(path).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === 'ENOENT')
      throw new Fault('item', say('text-file.missing', { path: resolve(path) }), { cause });
    throw cause.code === 'EISDIR' ? new Fault('item', say('text-file.folder', { path }), { cause }) : cause;
  });
  const text = legacyHookDecode(bytes, 'utf-8');
  if (text.trim() === '') throw new Fault('item', say('text-file.empty', { path }));
  const damaged = text.split('\n').findIndex((line) => line.includes('\ufffd') || line.includes('\0'));
  if (damaged >= 0) throw new Fault('item', say('text-file.not-utf8', { path, line: damaged + 1, cure }));
  return text;
}
