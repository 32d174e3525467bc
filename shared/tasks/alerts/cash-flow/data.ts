import { Temporal } from 'temporal-polyfill';
import { ColumnStyler } from '../../../documents/values/column-style.ts';
import { formatValue } from '../../../documents/values/format.ts';
import { Fault } from '../../../faults.ts';
import { type MessageValue, say, type Words } from '../../../messages/message.ts';
import { formatDecimal } from '../../../platform/decimal.ts';
import type { SqlClient } from '../../../platform/sql/client.ts';
import type { RowSink } from '../../../platform/sql/typed-rows.ts';
import type { Cell, ResultColumn } from '../../../platform/sql/value.ts';
import { clip, displayName } from '../../../platform/text.ts';
import type { TaskInput } from '../../task.ts';

const MOST_NAMED_IN_REASON = 5;
/** In em. */
const WIDEST_NAME = 50;

/** These begin the stored keys of rows, so they are the same in either language. `showName` translates them. */
const OPENING = '現有資金';
const NO_DATE = '沒有日期';

export function showName(name: string, words: Words): string {
  if (name.startsWith(OPENING)) return words('cash-flow.on-hand') + name.slice(OPENING.length);
  return name.startsWith(NO_DATE) ? words('cash-flow.undated') + name.slice(NO_DATE.length) : name;
}

export type CashFlows = Awaited<ReturnType<typeof readCashFlows>>;

/** An amount with no date is refused: in whichever month it was put, the forecast could be wrong. */
export async function readCashFlows(sql: SqlClient, input: TaskInput, months: number) {
  const { company, signal, scheduledAt } = input;
  const [periods] = await sql.call(company, 'ALERT_CASH_FLOW', {}, { signal });
  const gaps = new Gaps();
  if (periods.some(({ period, without_amount }) => !period || without_amount > 0)) {
    const before = `${Temporal.PlainYearMonth.from(scheduledAt.slice(0, 7)).add({ months }).toString()}-01T00:00:00`;
    await sql.call(company, 'ALERT_CASH_FLOW_GAPS', { before }, { signal, sink: gaps });
  }
  const moving = periods.filter(({ inflow, outflow }) => !inflow.eq(0) || !outflow.eq(0));
  if (moving.some(({ period }) => !period)) {
    const named: MessageValue[] = gaps.withoutDate.slice(0, MOST_NAMED_IN_REASON);
    const more = gaps.withoutDate.length - named.length;
    if (more > 0) named.push(say('cash-flow.and-more', { more }));
    throw new Fault('item', say('cash-flow.no-date', { named }));
  }
  const onHand = moving.find(({ period }) => period === 'opening');
  return {
    /** Undefined if the view gives no cash on hand. */
    opening: onHand?.inflow.minus(onHand.outflow),
    flows: moving.flatMap((row) => (row === onHand ? [] : { ...row, month: row.period })),
    /** The rows that the forecast cannot count, each by what it does hold. */
    withoutAmount: gaps.withoutAmount,
  };
}

/** Names each row of `ALERT_CASH_FLOW_GAPS` by its values. */
class Gaps implements RowSink {
  readonly withoutDate: string[] = [];
  readonly withoutAmount: string[] = [];
  #columns: ResultColumn[] = [];

  columns(columns: ResultColumn[]): void {
    this.#columns = columns;
  }

  row(cells: Cell[]): void {
    const values = new Map(
      this.#columns.map(({ name, type }, at) => [name.toLowerCase(), show(cells[at], type)]),
    );
    const { amount: _amount, flow_date, is_opening, ...others } = Object.fromEntries(values);
    const details = Object.entries(others).flatMap(([name, value]) => (value ? `${name} ${value}` : []));
    const named = (first: string) =>
      first + (details.length > 0 ? ` (${clip(details.join(', '), WIDEST_NAME)})` : '');
    const held = cells[[...values.keys()].indexOf('amount')];
    const isOpening = is_opening === '1' || is_opening === '是';
    if (held) this.withoutDate.push(named(`amount ${formatDecimal(held.trim())}`));
    else this.withoutAmount.push(named(isOpening ? OPENING : flow_date || NO_DATE));
  }
}

function show(value: Cell | undefined, type: ResultColumn['type']): string {
  const styler = new ColumnStyler(type);
  const cell = styler.read(value ?? null) ?? null;
  styler.add(cell);
  return displayName(formatValue(cell, styler.style()));
}
