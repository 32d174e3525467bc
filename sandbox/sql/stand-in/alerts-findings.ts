import Big from 'big.js';
import { DAY } from '../../../shared/platform/time/clock.ts';
import { type Row, SqlError, type Value } from '../../services/tds/server.ts';
import type { TypedResult } from '../../services/tds/values.ts';
import type { Arguments, Database } from './database.ts';

const midnight = (time: Value | undefined) => (time ? `${String(time).slice(0, 10)}T00:00:00.000` : null);
const daysFrom = (from: Value | undefined, to: Value | undefined) =>
  from && to ? (Date.parse(`${midnight(to)}Z`) - Date.parse(`${midnight(from)}Z`)) / DAY : null;
const exact = (amount: Value | undefined) => new Big(String(amount ?? 0));
const realDate = (column: string) =>
  `CASE WHEN date(${column}) BETWEEN '1971-01-01' AND '2899-12-31' THEN date(${column}) END`;
const DUE = realDate('due_date');

/** As `decimal(28, 8)`. */
const fixed = (amount: Value | undefined) => (amount === null ? null : exact(amount).round(8).toFixed());
const stateOf = (amount: Value | undefined, due: Value | undefined) =>
  `${fixed(amount) ?? ''} ${midnight(due) ?? ''}`;

/** One result set. Each of `declared` is `name type`, or only the name of a text column. */
function typedResult(declared: string[], rows: (Value | undefined)[][]): TypedResult[] {
  const columns = declared.map((column) => {
    const [name = '', type = 'nvarchar'] = column.split(' ');
    return { name, type };
  });
  return [{ columns, rows: rows.map((row) => row.map((value) => value ?? null)) }];
}

/** A finding has its key, state and reason for not being judged, and then the columns that are `shown`. */
const findings = (shown: string[], rows: (Value | undefined)[][]) =>
  typedResult(['key', 'state', '原因:unjudged', ...shown], rows);

function overdueReceivables(database: Database, { as_of, threshold, all }: Arguments): TypedResult[] {
  const rows = database
    .all(`SELECT *, ${DUE} AS due FROM erp_receivables ORDER BY due, CAST(open_amount AS REAL) DESC, id`)
    .filter((row) => row.open_amount === null || exact(row.open_amount).gt(0))
    .filter((row) => all || (daysFrom(row.due, as_of) ?? Infinity) >= Math.max(1, Number(threshold)))
    .map(({ id, customer_name, customer_code, document_no, salesperson, due, open_amount }) => [
      id,
      stateOf(open_amount, due),
      due === null ? '沒有到期日' : open_amount === null ? '沒有金額' : null,
      customer_name,
      Math.max(0, daysFrom(due, as_of) ?? 0) || null,
      midnight(due),
      document_no,
      customer_code,
      salesperson,
      fixed(open_amount),
    ]);
  return findings(
    ['客戶', '逾期天數:number int', '到期日 date', '單號', '客戶代號', '業務', '未收金額:sum'],
    rows,
  );
}

function dueNotes(database: Database, { as_of, threshold, all }: Arguments): TypedResult[] {
  const term = (days: number) => (days < 0 ? `已過 ${-days} 天` : days === 0 ? '今天' : `${days} 天後`);
  const rows = database
    .all(`SELECT *, ${DUE} AS due FROM erp_notes ORDER BY due, CAST(amount AS REAL) DESC, id`)
    .filter((row) => all || (daysFrom(as_of, row.due) ?? -Infinity) <= Number(threshold))
    .map(({ id, kind, party, note_no, bank, due, amount }) => [
      `${kind ?? ''} ${id ?? ''}`,
      stateOf(amount, due),
      due === null ? '沒有到期日' : null,
      kind,
      party,
      midnight(due),
      due && term(daysFrom(as_of, due) ?? 0),
      note_no,
      bank,
      fixed(amount),
    ]);
  return findings(['類別:group', '對象', '到期日 date', '期限', '票號', '銀行', '票面金額:sum'], rows);
}

/** `TASK_FIND_RUN` */
export function findRun(database: Database, task: Value | undefined): { event_pkid: number; run_id: string } {
  const run = database.one(
    "SELECT pkid, run_id FROM work WHERE lane = 'autopilot' AND pkid = :pkid AND state = 'running' AND token = :token",
    JSON.parse(String(task)) as Arguments,
  );
  if (!run) throw new SqlError(51409, 'The task was taken over by another worker, so its work is refused.');
  return { event_pkid: Number(run.pkid), run_id: String(run.run_id) };
}

const KEEP_SHORT_ITEM = `
INSERT INTO twork_auto_safetystockhistory (event_pkid, run_id, 檢查時間, 料號, 品名, 倉庫, 單位, 現有量, 安全存量)
VALUES (:event_pkid, :run_id, :as_of, :item_code, :item_name, :warehouse, :unit, :on_hand, :safety_stock)`;

function shortStock(database: Database, { as_of, threshold, task, all }: Arguments): TypedResult[] {
  const percent = exact(threshold);
  if (percent.lte(0) || percent.gt(1000)) {
    throw new SqlError(
      51402,
      "The rule's threshold is a percentage of the safety stock: above 0 and up to 1000, or blank for 100.",
    );
  }
  const isShort = (row: Row) => exact(row.on_hand).times(100).lt(exact(row.safety_stock).times(percent));
  const items = database
    .all('SELECT * FROM erp_stock ORDER BY CAST(on_hand AS REAL) / safety_stock, item_code, warehouse')
    .filter((row) => all || (exact(row.safety_stock).gt(0) && (row.on_hand === null || isShort(row))));
  if (task) {
    const run = findRun(database, task);
    database.all('DELETE FROM twork_auto_safetystockhistory WHERE run_id = :run_id', run);
    for (const row of items) {
      if (row.on_hand !== null) database.all(KEEP_SHORT_ITEM, { ...run, as_of, ...row });
    }
  }
  const target = percent.gt(100) ? percent.div(100) : 1;
  const rows = items.map(({ item_name, item_code, warehouse, unit, on_hand, safety_stock }) => {
    const shortfall = exact(fixed(safety_stock))
      .times(target)
      .minus(exact(fixed(on_hand)));
    return [
      `${item_code ?? ''} @ ${warehouse ?? ''}`,
      `${fixed(on_hand) ?? 0} ${fixed(safety_stock) ?? ''}`,
      on_hand === null ? '沒有現有量' : null,
      item_name,
      fixed(on_hand),
      fixed(safety_stock),
      unit,
      item_code,
      warehouse,
      on_hand !== null && safety_stock !== null && shortfall.gt(0) ? shortfall.toFixed() : null,
    ];
  });
  return findings(['品名', '現有量:number', '安全存量:number', '單位', '料號', '倉庫', '缺口:number'], rows);
}

/** The findings procedures that we install. */
export const findingsProcedures: Record<string, (database: Database, given: Arguments) => TypedResult[]> = {
  TWORK_AUTO_AR_OVERDUE: overdueReceivables,
  TWORK_AUTO_CHECK_DUE: dueNotes,
  TWORK_AUTO_SAFETYSTOCK: shortStock,
};

/** `ALERT_CASH_FLOW` */
export function cashFlowByMonth(database: Database): Row[][] {
  const flows = database
    .all(
      `SELECT iif(is_opening, 'opening', substr(${realDate('flow_date')}, 1, 7)) AS period, amount FROM erp_cash_flow`,
    )
    .filter((flow) => flow.amount === null || !exact(flow.amount).eq(0));
  const months = [...Map.groupBy(flows, ({ period = null }) => period)].map(([period, rows]) => {
    const amounts = rows.map((row) => exact(row.amount));
    const total = (sign: number) =>
      amounts.reduce((sum, amount) => (amount.s === sign ? sum.plus(amount.abs()) : sum), new Big(0));
    const without_amount = rows.filter((row) => row.amount === null).length;
    return { period, inflow: total(1).toFixed(), outflow: total(-1).toFixed(), without_amount };
  });
  return [months];
}

/** `ALERT_CASH_FLOW_GAPS` */
export function incompleteCashFlows(database: Database, given: Arguments): TypedResult[] {
  const columns = ['flow_date datetime', 'amount decimal(38,8)', 'is_opening int', 'id', 'description'];
  const rows = database.all(
    `SELECT * FROM erp_cash_flow
     WHERE (amount IS NULL AND (is_opening OR flow_date IS NULL OR flow_date < :before))
        OR (CAST(amount AS REAL) <> 0 AND ${realDate('flow_date')} IS NULL AND is_opening IS NOT 1)
     ORDER BY flow_date, CAST(amount AS REAL)`,
    given,
  );
  return typedResult(columns, rows.map(Object.values));
}
