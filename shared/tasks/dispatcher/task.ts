import { z } from 'zod';
import { readWorkingDays } from '../../calendar/working-days.ts';
import { lacksOtherDatabase } from '../../engine/blame.ts';
import type { Outcome } from '../../engine/model.ts';
import { Fault } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import type { Value } from '../../platform/sql/connection.ts';
import { SqlFault } from '../../platform/sql/errors.ts';
import type { ParametersOf } from '../../platform/sql/procedures/all.ts';
import { bit, integer } from '../../platform/sql/rows.ts';
import type { RowSink } from '../../platform/sql/typed-rows.ts';
import { type Alert, previewAlert, runAlert } from '../alerts/alert.ts';
import { FindingsReader, type FindingVisitor, readFindings } from '../alerts/from-sql/findings-reader.ts';
import { listAlert } from '../alerts/from-sql/list-alert.ts';
import type { Task, TaskInput, TaskRun, TaskServices } from '../task.ts';
import { dispatcherParameters, namedProcedure, readRegistrations, type Registration } from './procedures.ts';

type Dispatch = ParametersOf<'DARB_LOG_SYS_SKD_EXEC'>;

const NOT_FOUND = 51404;
const NO_AUTO_DATABASE = 51911;

/** `Dispatcher=SKD`: runs the registered procedure that `Procedure` names. */
export function dispatcherTask(services: TaskServices): Task {
  const lookUp = async ({ company, parameters }: TaskInput) =>
    namedProcedure(parameters, await readRegistrations(services.sql, company));
  return {
    async run(run) {
      const { name, registered } = await lookUp(run);
      // A name that is not registered goes to the dispatcher too, which refuses it and audits that.
      return registered?.kind === 'findings'
        ? runAlert(services, run, findingsAlert(services, run, registered, { task: run.sqlContext }))
        : runSelfMailing(services, run, name);
    },

    async preview(input, directory) {
      const { name, registered } = await lookUp(input);
      const database = input.company.databases.log;
      if (!registered) throw new Fault('item', say('dispatcher.not-registered', { name, database }));
      if (registered.kind !== 'findings') return { note: say('dispatcher.no-preview', { name }) };
      const alert = findingsAlert(services, input, registered, { preview: true });
      return previewAlert(services, input, alert, directory);
    },
  };
}

function findingsAlert(
  services: TaskServices,
  input: TaskInput,
  { procedure_name: name, schema_name, title, criterion, default_threshold }: Registration,
  mode: { task: string } | { preview: true },
): Alert {
  const { company, scheduledAt: as_of, signal } = input;
  const named = withProcedureName(name, company);
  const dispatching = (given: Omit<Dispatch, 'procedure'>) => (sink: RowSink) =>
    dispatch(services, input, { ...given, procedure: name, as_of }, sink);
  const givingAll = (threshold: string) => (sink: RowSink) =>
    services.sql.execute(company, 'auto', name, { as_of, threshold, all: true }, { signal, sink });
  const alert = listAlert(input, {
    name,
    title: title.trim() || name,
    criterion,
    defaultThreshold: default_threshold,
    ours: schema_name.toLowerCase() === 'skd',
    run: (threshold, waitForMemory) =>
      readFindings(dispatching({ ...mode, threshold }), waitForMemory).catch(named),
    bankDays: () => readWorkingDays(services.sql, company, 'government'),
    rerun: (threshold, visit) => visitFindings(dispatching({ preview: true, threshold }), visit).catch(named),
    everyRow: (threshold = '1', visit) => visitFindings(givingAll(threshold), visit).catch(named),
  });
  const { 分送: splitBy, ...envelope } = input.parameters.read(dispatcherParameters);
  return { ...alert, splitBy, envelope };
}

async function visitFindings(call: (sink: RowSink) => Promise<unknown>, visit: FindingVisitor) {
  const reader = new FindingsReader(visit);
  await call(reader);
  reader.finish();
}

async function runSelfMailing(services: TaskServices, run: TaskRun, name: string): Promise<Outcome> {
  // The dispatcher's own row comes after whatever the procedure returns.
  let lastRow: Value[] = [];
  const sink: RowSink = { columns: () => undefined, row: (values) => void (lastRow = values) };
  const named = withProcedureName(name, run.company);
  await dispatch(services, run, { procedure: name, task: run.sqlContext }, sink).catch(named);
  const [skipped, mails] = z.tuple([bit, integer]).parse(lastRow);
  const code = skipped ? 'dispatcher.ran-earlier' : 'dispatcher.ran';
  return { type: 'done', reason: say(code, { name, mails }) };
}

async function dispatch(
  { sql, settings }: TaskServices,
  { company, signal }: TaskInput,
  parameters: Dispatch,
  sink: RowSink,
): Promise<void> {
  const srvdbid = settings.Scheduler.DefaultSrvdbid;
  await sql.call(company, 'DARB_LOG_SYS_SKD_EXEC', { ...parameters, srvdbid }, { signal, sink });
}

/** For `catch`: adds the procedure's name to its errors, which seldom say whose they are. */
function withProcedureName(procedure: string, company: Company) {
  return (error: unknown): never => {
    const number = error instanceof SqlFault ? error.number : undefined;
    if (!(error instanceof Fault) || number === NOT_FOUND) throw error;
    let kind = number === NO_AUTO_DATABASE ? 'channel' : error.kind;
    if (lacksOtherDatabase(error, company)) kind = 'passing';
    throw new Fault(kind, say('mail.fact', { label: procedure, value: error.reason }), { cause: error });
  };
}
