import { Fault, type Reason } from '../faults.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import { isCopyMark, isMark } from '../platform/addresses/copy-marks.ts';
import {
  commonParameters,
  type Declaration,
  type DeclaredValues,
  didYouMean,
  nearest,
} from './declaration.ts';
import { declaredName, embeddedSecret, foldKey, joinPairs } from './pair-joining.ts';
import { asTyped, type Pair, readPairs } from './pairs.ts';

const HIDDEN = '***';
const beforeEquals = /(?<![\p{L}\p{N}_])[\p{L}\p{N}_]+(?=\p{P}? ?=)/gu;
const assignment = /(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]{1,60}(?= ?=)/u;

/** A key as it may be shown to an operator. */
export interface ShownKey {
  key: string;
  value: string;
  isDefault: boolean;
  /** Blank for a key that is not declared. */
  description: Reason;
}

/** An event's `參數`. Any value may be a password, so a refusal names the key and leaves the value out. */
export class Parameters {
  readonly #text: string;
  readonly #pairs: Pair[];

  constructor(text: string) {
    this.#text = text;
    this.#pairs = readPairs(text);
  }

  /** The text of a key in any case; undefined if it is absent or blank. A task that declares its keys uses `read`. */
  get(key: string): string | undefined {
    const text = valueOf(joinPairs(this.#pairs, undefined), key) ?? valueOf(this.#pairs, key);
    // 重複 is read before any declaration applies, and a bad one is quoted in a reason.
    return foldKey(key) === '重複' ? text?.split(embeddedSecret)[0]?.trim() : text;
  }

  /** Whether a key has a value, even one that cannot be used. */
  has(key: string): boolean {
    return this.#pairs.some((pair) => foldKey(pair.key) === foldKey(key) && pair.value.trim());
  }

  /** The key, as typed, that may be a misspelling of `key`. */
  slipFor(key: string): string | undefined {
    const typed = this.#pairs.map((pair) => pair.key);
    return nearest(key, typed);
  }

  /** Each declared key's value or default. An unknown key, or a value that cannot be used, is an `item` fault. */
  read<D extends Declaration>(declaration: D): DeclaredValues<D> {
    const { keys, pairs } = this.#readAs(declaration);
    refuseUnknown(pairs, keys);
    refuseRunOn(pairs, keys);
    const values = Object.entries(keys).map(([key, { type, required, default: fallback }]) => {
      const given = valueOf(pairs, key);
      const text = given && type.kind === 'note' ? asTyped(given, this.#text) : (given ?? fallback);
      const value = text === undefined ? undefined : type.read(text, say('parameter.field', { key }));
      if (value !== undefined || (text === undefined && !required)) return [key, value];
      const code = text === undefined ? 'parameter.required' : 'parameter.unusable';
      throw new Fault('item', say(code, { key, accepted: type.accepted }));
    });
    return Object.fromEntries(values);
  }

  /** What is doubtful, though no reason to refuse. Throws as `read` does. */
  warnings(declaration: Declaration): Message[] {
    const values = this.read(declaration);
    return Object.entries(declaration).flatMap(
      ([key, { type }]) => (values[key] !== undefined && type.warning?.(values[key])) || [],
    );
  }

  /** Says so if a 備註 without quotes holds `名稱=值`, which has no effect there. */
  doubtAboutNote(declaration: Declaration): Message | undefined {
    const note = this.#readAs(declaration).pairs.find(({ key }) => foldKey(key) === '備註');
    if (!note?.typed || note.typed.quoted) return undefined;
    const name = assignment.exec(note.value.replace(/https?:\S+/g, ''))?.[0];
    return name ? say('parameter.inside-note', { name }) : undefined;
  }

  /** The keys as typed, then the defaults. A value is hidden unless its key is declared, and is no secret. */
  show(declaration: Declaration): ShownKey[] {
    const { keys, pairs } = this.#readAs(declaration);
    const given = pairs.map(({ key, value }) => {
      const name = declaredName(keys, key);
      const { description = '', secret = !name } = keys[name ?? ''] ?? {};
      const cut = embeddedSecret.exec(value.normalize('NFKC'));
      const shown = cut ? `${cut.input.slice(0, cut.index)}${cut[0]} ${HIDDEN}` : value;
      return { key: name ?? key, value: secret ? HIDDEN : shown, isDefault: false, description };
    });
    const defaults = Object.entries(keys).flatMap(([key, { default: value, description }]) =>
      value === undefined || given.some((other) => other.key === key)
        ? []
        : { key, value, isDefault: true, description },
    );
    return [...given, ...defaults];
  }

  #readAs(declaration: Declaration): { keys: Declaration; pairs: Pair[] } {
    const keys = { ...declaration, ...commonParameters };
    return { keys, pairs: joinPairs(this.#pairs, keys).filter(({ value }) => value.trim()) };
  }
}

function valueOf(pairs: Pair[], key: string): string | undefined {
  const given = pairs.flatMap((pair) => (foldKey(pair.key) === foldKey(key) && pair.value.trim()) || []);
  if (new Set(given).size > 1) throw new Fault('item', say('parameter.twice', { key }));
  return given[0];
}

function refuseUnknown(pairs: Pair[], keys: Declaration): void {
  const names = Object.keys(keys);
  const list = names.find((name) => keys[name]?.type.kind === 'addresses');
  const problems = pairs.flatMap(({ key, value }, index) => {
    const declared = keys[declaredName(keys, key) ?? ''];
    const isFree = declared?.secret || declared?.type.kind === 'note';
    const unknown = declared ? !isFree && embeddedSecret.exec(value.normalize('NFKC'))?.[0] : key;
    if (unknown === undefined || unknown === false) return [];
    const before = pairs[index - 1];
    const followsNote = before?.typed?.quoted === false && foldKey(before.key) === '備註';
    return sentences(
      say('parameter.unknown-key', { key: unknown.slice(0, 60) }),
      list && isCopyMark(unknown)
        ? say('parameter.belongs-in-list', { list, mark: unknown })
        : didYouMean(unknown, names),
      followsNote && say('parameter.quote-the-note'),
    );
  });
  const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  const reason = sentences(...distinct.values().take(5));
  if (reason) throw new Fault('item', sentences(reason, say('parameter.accepted', { accepted: names })));
}

/** In `輸出目錄=D:/報表/業務員=甲` no separator starts the second key, so it would pass for a part of the path. */
function refuseRunOn(pairs: Pair[], keys: Declaration): void {
  for (const { key, value, typed } of pairs) {
    const declared = keys[declaredName(keys, key) ?? ''];
    if (!typed || typed.quoted || declared?.secret || declared?.type.kind === 'note') continue;
    if (declared?.type.kind === 'pairs') continue;
    const name = value.match(beforeEquals)?.find((word) => !isMark(word));
    if (name !== undefined) throw new Fault('item', say('parameter.runs-on', { key, name }));
  }
}
