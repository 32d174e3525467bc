import { distance } from 'fastest-levenshtein';
import { Fault, type Reason } from '../faults.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import { requireRecipients } from '../platform/addresses/recipients.ts';
import { foldName } from './methods.ts';

/** What a key of `參數` may hold. */
export interface ParameterType<T> {
  /** Tells a form which control to show. A `note`, `addresses` and `pairs` may also hold what looks like another key. */
  kind: 'text' | 'note' | 'number' | 'flag' | 'choice' | 'choices' | 'addresses' | 'period' | 'pairs';
  choices?: string[];
  /** Completes "Accepted: …" in a reason, and fills the docs' tables. */
  accepted: Reason;
  /** Undefined, or a `Fault` that says more, if the text cannot be used. `field` is the key's name in a reason. */
  read(text: string, field: Reason): T | undefined;
  /** What the administrators should hear of a value that can be used. */
  warning?(value: T): Message | undefined;
}

export interface ParameterKey<T = unknown> {
  type: ParameterType<T>;
  required?: true;
  /** As it would be typed. */
  default?: string;
  /** Its value is never shown. */
  secret?: true;
  /** What the key is for. `why`, the console and the docs' tables show it. */
  description: Reason;
}

/** The keys of a task's `參數`. Parsing, `why`, `doctor`, `preview` and the docs' tables all follow it. */
export type Declaration = Record<string, ParameterKey>;

export type DeclaredValues<D extends Declaration> = {
  [K in keyof D]:
    | NonNullable<ReturnType<D[K]['type']['read']>>
    | (D[K] extends { required: true } | { default: string } ? never : undefined);
};

export const anyText: ParameterType<string> = {
  kind: 'text',
  accepted: say('parameter.any-text'),
  read: (text) => text,
};

/** Each choice is its name, then any other spellings. */
function oneChoice<const T extends string>(spellings: [T, ...string[]][]): ParameterType<T> {
  const choices = spellings.map(([choice]) => choice);
  return {
    kind: 'choice',
    choices,
    accepted: say('rule.choices', { choices }),
    read: (text) => spellings.find((names) => names.includes(foldName(text)))?.[0],
  };
}

/** The keys that every task takes. */
export const commonParameters = {
  // `Recurrence` reads the first three, since notifications recur too.
  重複: {
    type: { ...anyText, accepted: say('parameter.schedule') },
    description: say('parameter.about-recurrence'),
  },
  遇假日: {
    type: oneChoice([
      ['順延', '顺延', '延後', '延后'],
      ['提前', '提早'],
      ['略過', '略过', '跳過', '不執行'],
    ]),
    description: say('rule.about-holiday'),
  },
  錯過: {
    type: oneChoice([
      ['補一次', '補1次', '补一次'],
      ['全部補', '全補', '全部补'],
      ['略過', '略过', '跳過', '不補'],
    ]),
    description: say('rule.about-missed'),
  },
  備註: { type: { ...anyText, kind: 'note' }, description: say('parameter.about-note') },
} satisfies Declaration;

export const flag: ParameterType<boolean> = {
  kind: 'flag',
  accepted: say('parameter.flag'),
  read(text) {
    if (/^(?:Y|YES|TRUE|1|是)$/.test(foldName(text))) return true;
    return /^(?:N|NO|FALSE|0|否)$/.test(foldName(text)) ? false : undefined;
  },
};

export const addressList: ParameterType<ReturnType<typeof requireRecipients> & { text: string }> = {
  kind: 'addresses',
  accepted: say('parameter.addresses'),
  read: (text, field) => ({ text, ...requireRecipients(text, field) }),
  warning: ({ warning }) => warning,
};

/** `unit` is what people may write beside the digits. */
export function wholeNumber(options: {
  min: number;
  max: number;
  unit: RegExp;
  accepted?: Reason;
}): ParameterType<number> {
  const { min, max, unit, accepted = say('parameter.whole-number', { min, max }) } = options;
  return {
    kind: 'number',
    accepted,
    read(text) {
      const number = Number(/^-?\d+(?:\.0+)?$/.exec(foldName(text).replace(unit, '').trim())?.[0]);
      return number >= min && number <= max ? number : undefined;
    },
  };
}

/** Each choice is its name in capitals, then any other spellings. */
export function severalOf<T extends string>(spellings: [T, ...string[]][]): ParameterType<T[]> {
  const choices = spellings.map(([choice]) => choice);
  const accepted = say('parameter.several-of', { choices });
  const byName = new Map(spellings.flatMap((names) => names.map((name) => [name, names[0]])));
  return {
    kind: 'choices',
    choices,
    accepted,
    read(text, field) {
      const words = foldName(text)
        .replace(/[-_.]/g, '')
        .match(/[^\s,;、。+/|&和及與]+/g);
      const chosen = words?.map((word, index) => {
        const choice = byName.get(word);
        if (choice) return choice;
        const unknown = say('parameter.unknown-entry', { position: index + 1, field });
        const hint = didYouMean(word, [...byName.keys()]);
        throw new Fault('item', sentences(unknown, hint, say('parameter.accepted', { accepted })));
      });
      return chosen && [...new Set(chosen)];
    },
  };
}

/** The name that `typed` may be a misspelling of: at least half of it is the same. */
export function nearest(typed: string, names: string[]): string | undefined {
  const unlikeness = (name: string) =>
    distance(foldName(typed), foldName(name)) / Math.max(typed.length, name.length);
  return names.filter((name) => unlikeness(name) <= 0.5).toSorted((a, b) => unlikeness(a) - unlikeness(b))[0];
}

export function didYouMean(typed: string, names: string[]): Message | undefined {
  const near = nearest(typed, names);
  return near === undefined ? undefined : say('parameter.did-you-mean', { near });
}
