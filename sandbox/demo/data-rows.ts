import { z } from 'zod';
import { type Message, say } from '../../shared/messages/message.ts';
import { decimalText } from '../../shared/platform/decimal.ts';
import { parseWallTime } from '../../shared/platform/time/wall-time.ts';
import { refusal } from '../../shared/settings/fields.ts';

const text = z
  .union([z.string(), z.number().transform(String)], { error: refusal('setting.not-text') })
  .optional();
/** JSON, written either as itself or as text. */
const json = z.preprocess((value) => (typeof value === 'object' ? JSON.stringify(value) : value), text);
const notALetter = refusal('demo.not-a-letter');
const letter = z.string(notALetter).normalize('NFKC').trim().max(1, notALetter).toUpperCase().optional();
const pkid = z.preprocess(
  (value) => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
  z.int32({ error: refusal('demo.not-a-pkid') }),
);

/** A value that `read` makes sense of. Blank text is NULL. */
function readAs<T>(expected: Message, read: (typed: string) => T | undefined) {
  const error = refusal('demo.must-be', { expected });
  return z
    .union([z.string(), z.number(), z.boolean()], { error })
    .transform((value, context) => {
      const typed = String(value);
      if (!typed.trim()) return undefined;
      const result = read(typed);
      if (result !== undefined) return result;
      context.addIssue(typeof value === 'string' ? refusal('demo.is-not', { typed, expected }) : error);
      return z.NEVER;
    })
    .optional();
}

const time = readAs(say('demo.a-time'), (typed) => {
  const parsed = parseWallTime(typed);
  // A datetime column holds nothing earlier, and 0116-01-04 is more likely a 民國 year.
  return parsed && parsed >= '1753' ? parsed : undefined;
});
const date = readAs(say('demo.a-date'), parseWallTime);
const amount = readAs(say('demo.an-amount'), (typed) => {
  const exact = decimalText(typed);
  return exact && /^-?\d{1,18}(\.\d{1,20})?$/.test(exact) ? exact : undefined;
});
const bit = readAs(say('demo.a-bit'), (typed) => {
  const word = typed.normalize('NFKC').trim();
  return /^(1|true|Y)$/i.test(word) ? 1 : /^(0|false|N)$/i.test(word) ? 0 : undefined;
});
const id = z.union([z.int(), text], { error: refusal('demo.not-an-id') });
/** The app itself judges a rule's settings, as it does a site's. */
const setting = z.preprocess((value) => (typeof value === 'boolean' ? Number(value) : value), text);

const ignored = z
  .unknown()
  .transform(() => undefined)
  .optional();

const calendarColumns = {
  pkid,
  主旨: text,
  內容: text,
  已審核: letter,
  是否停用: letter,
  通知: letter,
  通知帳號: text,
  通知時間: time,
  已通知: letter,
  是否自動執行: letter,
  預定時間: time,
  單據別: text,
  執行方法: text,
  參數: json,
  已完成: letter,
  執行開始時間: time,
  完成時間: time,
  // So that a demo's events.json can be fed to the next.
  reason: ignored,
  code: ignored,
};

/** The adapter's views of data, by their names without `erp_`. */
export const viewColumns = {
  receivables: {
    id,
    customer_code: text,
    customer_name: text,
    document_no: text,
    salesperson: text,
    due_date: date,
    open_amount: amount,
  },
  notes: { id, kind: text, note_no: text, party: text, bank: text, due_date: date, amount },
  stock: {
    item_code: text,
    item_name: text,
    warehouse: text,
    unit: text,
    on_hand: amount,
    safety_stock: amount,
  },
  cash_flow: { flow_date: date, amount, is_opening: bit, id, description: text },
  working_days: { day: date, is_working: bit, name: text },
  alert_rules: {
    rule_name: text,
    enabled: setting,
    threshold: setting,
    recipients: text,
    window_hours: setting,
  },
  recipients: { name: text, address: text },
};

export type ViewName = keyof typeof viewColumns;

/** The SQL type of a column in `viewColumns`, where it does not depend on the values. */
export function declaredType(column: z.ZodType): string | undefined {
  if (column === date) return 'datetime2';
  if (column === bit) return 'bit';
  return column === amount || column === id ? undefined : 'nvarchar(max)';
}

/** Reads one row, whose keys match in any case. NULL is absent, and so is a blank in a column that is not text. */
function rowOf<Shape extends Record<string, z.ZodType>>(shape: Shape, keyKind: Message) {
  const names = new Map(Object.keys(shape).map((name) => [name.toLowerCase(), name]));
  return z.preprocess((given: object, context) => {
    const row: Record<string, unknown> = {};
    for (const [key, value] of Object.entries(given)) {
      const name = names.get(key.toLowerCase());
      const refuse = (message: string) => context.addIssue({ code: 'custom', path: [key], message });
      if (!name) refuse(refusal('demo.unknown-column', { keyKind, known: Object.keys(shape) }));
      else if (name in row) refuse(refusal('demo.column-twice'));
      else row[name] = value ?? undefined;
    }
    return row;
  }, z.object(shape));
}

export const eventRow = rowOf(calendarColumns, say('demo.calendar-column'));
export const viewRow = (name: ViewName) => rowOf(viewColumns[name], say('demo.view-column', { name }));
const sections = z.array(z.unknown(), { error: refusal('demo.data-required') });
export const reportRow = rowOf({ pkid, name: text, layout: json, data: sections }, say('demo.report-key'));
