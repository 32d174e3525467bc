import Big from 'big.js';
import { foldName } from '../../calendar/methods.ts';
import { Fault } from '../../faults.ts';
import { type MessageValue, say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { parseDecimal } from '../../platform/decimal.ts';
import type { SqlClient } from '../../platform/sql/client.ts';
import type { RowOf } from '../../platform/sql/procedures/all.ts';

const DEFAULT_WINDOW_HOURS = 24;
/** What a procedure's `@threshold` holds. */
const THRESHOLD_LIMIT = new Big('1e20');

/** A row of `skd.erp_alert_rules`, as typed. */
export type RuleRow = RowOf<'ALERT_RULES'>;

/** A rule that is switched on. */
export type Rule = NonNullable<ReturnType<typeof ruleFor>>;

export async function readRules(sql: SqlClient, company: Company): Promise<RuleRow[]> {
  const [rows] = await sql.call(company, 'ALERT_RULES', {});
  return rows;
}

export function isOn({ rule_name, enabled }: RuleRow): boolean {
  if (/^(?:Y|YES|1|TRUE|是|啟用)$/.test(foldName(enabled))) return true;
  if (/^(?:|N|NO|0|FALSE|否|停用)$/.test(foldName(enabled))) return false;
  throw new Fault('item', say('alert.bad-switch', { name: rule_name.trim(), enabled }));
}

/** Undefined if the rule is off. Having no rule at all is an error: a mistake in its name must not pass for "off". */
export function ruleFor(name: string, rows: RuleRow[]) {
  const named = rows.filter(({ rule_name }) => foldName(rule_name) === foldName(name));
  if (named.length === 0) {
    const known = rows.length > 0 ? rows.map(({ rule_name }) => rule_name.trim()) : say('alert.no-rules');
    throw new Fault('item', say('alert.no-rule', { name, known }));
  }
  const [row, ...others] = named.filter(isOn);
  if (others.length > 0) throw new Fault('item', say('alert.rule-twice', { name }));
  if (!row) return undefined;

  const number = (field: MessageValue, typed: string) => {
    if (!typed.trim()) return undefined;
    const value = parseDecimal(typed);
    if (value?.abs().lt(THRESHOLD_LIMIT)) return value;
    throw new Fault('item', say('alert.rule-not-a-number', { name, field, typed: typed.trim() }));
  };
  const windowHours = number('抑制視窗小時', row.window_hours)?.toNumber() ?? DEFAULT_WINDOW_HOURS;
  if (windowHours < 0) throw new Fault('item', say('alert.negative-window', { name, windowHours }));
  return {
    threshold: number(say('alert.threshold-field'), row.threshold),
    /** Blank for the event's 通知帳號. */
    recipients: row.recipients.trim(),
    windowHours,
  };
}
