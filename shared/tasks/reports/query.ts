import type { Pair } from '../../calendar/pairs.ts';
import type { Layout } from '../../documents/layout.ts';
import { lacksOtherDatabase } from '../../engine/blame.ts';
import { Fault, reasonOf } from '../../faults.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import type { SqlClient } from '../../platform/sql/client.ts';
import type { ParametersOf } from '../../platform/sql/procedures/all.ts';
import type { RowSink } from '../../platform/sql/typed-rows.ts';
import { compactDay } from '../dates.ts';
import { checkConditions, type ProcedureParameter, readerOf, takesDay } from './conditions.ts';
import { firstDay, isWholeMonth, type Period, showPeriod } from './period.ts';

/** A procedure of the company database. */
export interface SiteProcedure {
  schema_name: string;
  procedure_name: string;
}

/** Where a report's rows come from. */
export interface ReportSource extends SiteProcedure, Pick<Layout, 'period' | 'conditions'> {
  /** Given for `erp_customdash_data`, which serves every configuration. */
  adapter?: { pkid: number; user: string };
}

/** A call whose period and conditions the report can honour. */
export interface ReportQuery {
  call: ParametersOf<'CUSTOMDASH_QUERY'>;
  /** `地區：北區`, for the mail and the files. */
  conditions: Message[];
}

const ADAPTER_ARGUMENTS = ['@pkid', '@user', '@month', '@as_of', '@is_current'];

export const showProcedure = ({ schema_name, procedure_name }: SiteProcedure) =>
  `${schema_name}.${procedure_name}`;

export async function readSignature(sql: SqlClient, company: Company, site: SiteProcedure) {
  const { schema_name, procedure_name } = site;
  const [[found], parameters] = await sql.call(company, 'REPORT_SIGNATURE', { schema_name, procedure_name });
  if (found) return { definition: found.definition, parameters };
  const about = { procedure: showProcedure(site), database: company.databases.company };
  throw new Fault('item', say('report.no-procedure', about));
}

/** Throws an `item` fault if the report cannot give just what is asked. */
export async function planQuery(
  sql: SqlClient,
  company: Company,
  source: ReportSource,
  { period, conditions }: { period: Period; conditions: Pair[] },
): Promise<ReportQuery> {
  const { schema_name, procedure_name, adapter } = source;
  const days = periodArguments(source, period);
  const isPlainAdapter = adapter && !source.period && !source.conditions;
  const parameters = isPlainAdapter ? [] : (await readSignature(sql, company, source)).parameters;
  // The adapter's first parameters say who asks for what, so no event may set them.
  const free = parameters.slice(adapter ? ADAPTER_ARGUMENTS.length : 0);
  const take = (name: string): ProcedureParameter => {
    const wanted = `@${name.replace(/^@/, '')}`.toLowerCase();
    const index = free.findIndex((each) => each.name.toLowerCase() === wanted);
    const [parameter] = index < 0 ? [] : free.splice(index, 1);
    if (parameter) return parameter;
    throw new Fault('item', say('report.no-parameter', { name, procedure: showProcedure(source) }));
  };

  const dated = days.map(([name, day]) => {
    const parameter = take(name);
    if (!takesDay(parameter)) throw new Fault('item', say('report.not-a-day', { name: parameter.name }));
    return { parameter: parameter.name, bound: compactDay(day) };
  });
  const declared = (source.conditions ?? []).map((condition) => {
    const parameter = take(condition.parameter ?? condition.name);
    const reader = readerOf(parameter);
    if (!reader)
      throw new Fault('item', say('condition.bad-type', { name: parameter.name, type: parameter.type }));
    return { ...condition, reader, parameter: parameter.name };
  });
  const checked = checkConditions(declared, conditions);

  const values = [...dated, ...checked];
  const named = values.map(({ parameter }, index) => `${parameter} = @v${index + 1}`);
  return {
    call: {
      schema_name,
      procedure_name,
      arguments: [...(adapter ? ADAPTER_ARGUMENTS : []), ...named].join(', '),
      ...Object.fromEntries(values.map(({ bound }, index) => [`v${index + 1}`, bound])),
      ...(adapter && {
        ...adapter,
        month: `${period.month}-01`,
        as_of: period.asOf,
        is_current: period.current,
      }),
    },
    conditions: checked.map(({ name, shown }) => say('mail.fact', { label: name, value: shown })),
  };
}

/** Each parameter that takes a day of the period, with its day. */
function periodArguments(source: ReportSource, period: Period): [string, string][] {
  const { from, to, month, asOf } = source.period ?? {};
  if (from || to) {
    if (!from || !to || month || asOf) throw new Fault('item', say('report.half-a-period'));
    return [
      [from, firstDay(period)],
      [to, period.asOf],
    ];
  }
  const { adapter } = source;
  const isMonth = isWholeMonth(period);
  const honoured = period.from
    ? (isMonth && (adapter ?? month)) || (period.from === period.asOf && asOf && !month && !adapter)
    : (adapter ?? asOf) || period.current || (isMonth && month);
  if (!honoured) {
    const code =
      (adapter ?? month) ? 'report.months-only' : asOf ? 'report.one-day-only' : 'report.no-period';
    throw new Fault('item', say(code, { period: showPeriod(period), procedure: showProcedure(source) }));
  }
  const days: [string | undefined, string][] = [
    [month, `${period.month}-01`],
    [asOf, period.asOf],
  ];
  return days.flatMap(([name, day]) => (name ? [[name, day]] : []));
}

/** Streams the report's result sets into `sink`. */
export async function runQuery(
  sql: SqlClient,
  { company, signal }: { company: Company; signal: AbortSignal },
  { call }: ReportQuery,
  sink: RowSink,
): Promise<void> {
  await sql.call(company, 'CUSTOMDASH_QUERY', call, { signal, sink }).catch((error: unknown) => {
    throw lacksOtherDatabase(error, company)
      ? new Fault('passing', reasonOf(error), { cause: error })
      : error;
  });
}
