import { isCopyMark, isMark } from '../platform/addresses/copy-marks.ts';
import { type Declaration, nearest } from './declaration.ts';
import { foldName } from './methods.ts';
import type { Pair } from './pairs.ts';

const SECRET = String.raw`密[碼码]|口令|金鑰|(?<![a-z])(?:pass(?:word|wd)?|pwd?|secret|token)(?![a-z])`;
const secretKey = new RegExp(SECRET, 'i');
/** A password that no separator parts from the value before it: `月份=上月/密碼 1234`. */
export const embeddedSecret = new RegExp(
  String.raw`(?:${SECRET})(?=["']? ?[=:是為])|密[碼码](?= ?\w)|password(?= \w)`,
  'i',
);

const startsWithAddress = /^[^,;、\r\n]{0,100}?[\w.+-]@[^\s@]+\.\p{L}{2}/u;
const startsWithLabel = /^[^@:]{2,60}: ?[\w.+-]+@/;

/** Input methods offer 重覆 as readily as 重複, and 備注 as 備註. */
export function foldKey(key: string): string {
  return foldName(key)
    .replace(/^重[覆复]$/, '重複')
    .replace(/^(?:遇到?|逢)例?假日$/, '遇假日')
    .replace(/^错过$/, '錯過')
    .replace(/^[備备]注$/, '備註');
}

export function declaredName(keys: Declaration, typed: string): string | undefined {
  return Object.keys(keys).find((name) => foldKey(name) === foldKey(typed));
}

/**
 * Puts back into its value whatever only looks like a key: the 財務部 of `收件人=a@…、財務部：b@…`, or the 注意 of
 * `備註=月報，注意：勿轉寄`. A declared key is always a key.
 */
export function joinPairs(pairs: Pair[], keys: Declaration | undefined): Pair[] {
  const joined: Pair[] = [];
  const declared = pairs.slice(1).filter(({ key }) => keys && declaredName(keys, key));
  const separators = new Set(declared.map(separatorOf));
  for (const pair of pairs) {
    const last = joined.at(-1);
    const { typed } = pair;
    if (last && typed && (keys ? continues(last, pair, separators, keys) : continuesUndeclared(last, pair))) {
      const inList = last.value.includes('@');
      last.value += (inList ? typed.separator.replace(/[。&|]/g, ',') : typed.separator) + typed.text;
    } else joined.push({ ...pair });
  }
  return joined;
}

function isNamedAddress({ key, value, typed }: Pair): boolean {
  return typed?.sign === ':' && !secretKey.test(key) && startsWithAddress.test(value);
}

/** With no declaration to go by, a name before an address is a key unless the way it is typed says otherwise. */
function continuesUndeclared(last: Pair, pair: Pair): boolean {
  if (!last.value.includes('@') || pair.key === '收件人' || !isNamedAddress(pair)) return false;
  if (startsWithLabel.test(last.value)) return true;
  return last.key === '收件人' && (last.typed?.sign === '=' || isCopyMark(pair.key));
}

function continues(last: Pair, pair: Pair, separators: Set<string>, keys: Declaration): boolean {
  if (declaredName(keys, pair.key)) return false;
  const kind = keys[declaredName(keys, last.key) ?? '']?.type.kind;
  if (kind === 'addresses') return (isMark(pair.key) && /@|^$/.test(pair.value)) || isNamedAddress(pair);
  if (last.typed?.quoted) return false;
  if (kind === 'pairs') return last.typed !== undefined && !secretKey.test(pair.key);
  if (kind === 'note') return !looksLikeKey(pair, last, separators, keys);
  // The rest of a password must not be named as an unknown key.
  return secretKey.test(last.key) && !/[、\n]/.test(pair.typed?.separator ?? '');
}

/** Whether words in a note were more likely meant to have an effect. `separators` stand before the declared keys. */
function looksLikeKey(pair: Pair, note: Pair, separators: Set<string>, keys: Declaration): boolean {
  if (secretKey.test(pair.key) || (isCopyMark(pair.key) && pair.value.includes('@'))) return true;
  const near = keys[nearest(pair.key, Object.keys(keys)) ?? '']?.type;
  if (near && pair.typed?.sign === '=') return true;
  if (near && ['number', 'flag', 'period'].includes(near.kind) && near.read(pair.value, '') !== undefined)
    return true;
  return pair.typed?.sign === note.typed?.sign && separators.has(separatorOf(pair));
}

function separatorOf({ typed }: Pair): string {
  return typed?.separator.replace(/[ \r]/g, '').charAt(0) ?? '';
}
