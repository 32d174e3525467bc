import { z } from 'zod';
import { Fault } from '../faults.ts';
import { type Code, type Message, say } from '../messages/message.ts';
import { PASSWORD_PREFIX } from '../platform/secrets/secrets.ts';
import { parseJson } from './json-file.ts';

/** Settings are wrong. The reason has one line for each problem, starting with the setting's name. */
export class SettingsError extends Fault {
  override readonly name = 'SettingsError';
  readonly problems: Message[];

  constructor(...problems: Message[]) {
    super(
      'channel',
      problems.reduceRight((rest, first) => say('settings.lines', { first, rest })),
    );
    this.problems = problems;
  }
}

type RefusalCode = Extract<Code, `${'setting' | 'demo'}.${string}`>;

/** Zod carries only text, so a message travels through it as JSON. `describeIssues` adds the setting's name. */
export function refusal(code: RefusalCode, values?: Message['values']): string {
  return JSON.stringify({ code, values });
}

/** An object whose keys match in any case, as in .NET. A blank value counts as absent; an unknown key is a typo. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const names = new Map(Object.keys(shape).map((name) => [name.toLowerCase(), name]));
  const known = Object.keys(shape);
  return z.preprocess(
    (value = {}) => {
      if (typeof value !== 'object' || value === null) return value;
      const given = Object.entries(value).filter(([, field]) => field !== '' && field !== null);
      return Object.fromEntries(given.map(([key, field]) => [names.get(key.toLowerCase()) ?? key, field]));
    },
    z.strictObject(shape, {
      error: (issue) =>
        refusal(issue.code === 'unrecognized_keys' ? 'setting.unknown' : 'setting.not-object', { known }),
    }),
  );
}

/** A JSON array, `Name__0`, `Name__1`… or text with the usual separators. */
export function list<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value = [], context) => {
    if (typeof value === 'object' && value !== null) return Object.values(value);
    if (typeof value !== 'string') return value;
    if (!/^[[{]/.test(value)) return value.split(/[,;，；、\r\n]/).flatMap((entry) => entry.trim() || []);
    const parsed = parseJson(value);
    if (!parsed.error) return [parsed.value].flat();
    context.addIssue(refusal('setting.not-json', { position: parsed.error.offset }));
    return z.NEVER;
  }, z.array(item));
}

/** Lets a list entry be written as its bare `Name`. */
export function named<Entry extends z.ZodType>(entry: Entry) {
  return z.preprocess((value) => (typeof value === 'string' ? { Name: value } : value), entry);
}

export const text = z
  .string({ error: (issue) => refusal(issue.input === undefined ? 'setting.required' : 'setting.not-text') })
  .trim()
  .refine((value) => !value.startsWith('@Microsoft.KeyVault('), refusal('setting.unresolved'));

export function decimal(min: number, max: number) {
  const error = refusal('setting.not-in-range', { min, max });
  return z.coerce.number({ error }).min(min, { error }).max(max, { error });
}

export function whole(min: number, max: number) {
  return decimal(min, max).int(refusal('setting.not-whole'));
}

export const flag = z.union([z.boolean(), z.stringbool()], refusal('setting.not-flag'));

/** Credentials travel to these addresses, so plain HTTP is for this machine only. */
const SAFE_URL = /^(https:\/\/|http:\/\/(127\.0\.0\.1|localhost)(:\d+)?(\/|$))/i;

export const url = text
  .refine((value) => URL.canParse(value) && SAFE_URL.test(value), refusal('setting.not-https'))
  .transform((value) => value.replace(/\/+$/, ''));

export const secretName = text
  .regex(/^[a-z\d-]{1,127}$/i, refusal('setting.not-secret-name'))
  .refine(
    (name) => !name.toLowerCase().startsWith(PASSWORD_PREFIX),
    refusal('setting.kept-for-reports', { prefix: PASSWORD_PREFIX }),
  );

export function describeIssues(error: z.ZodError): Message[] {
  return error.issues.flatMap((issue) => {
    const { code, values }: Message = issue.message.startsWith('{')
      ? JSON.parse(issue.message)
      : { code: 'setting.unusable', values: { text: issue.message } };
    const paths =
      issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
    return paths.map((path) => ({ code, values: { ...values, setting: path.join('__') } }));
  });
}
