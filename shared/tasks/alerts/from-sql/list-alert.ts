import type { WorkingDays } from '../../../calendar/working-days.ts';
import { wordsIn } from '../../../messages/message.ts';
import { decimalText, formatDecimal } from '../../../platform/decimal.ts';
import { copyTitle } from '../../split/distribution.ts';
import type { Person } from '../../split/people.ts';
import type { LastMail } from '../alert-log.ts';
import type { WaitForMemory } from '../alert-turn.ts';
import type { Alert, Assessment, ComposedAlert } from '../alert.ts';
import type { Findings } from '../findings.ts';
import type { AlertRun } from '../page.ts';
import { thresholdInMail } from '../stored-list-v1.ts';
import { differsFrom, type StoredList } from '../stored-list.ts';
import { builtInAlerts } from './built-in.ts';
import { type Changes, compare } from './changes.ts';
import { type Evidence, explain } from './explain.ts';
import type { FindingVisitor } from './findings-reader.ts';
import { listMail } from './list-mail.ts';
import { SplitList } from './split-list.ts';

/** A findings procedure, as it is registered. */
export interface FindingsProcedure {
  name: string;
  title: string;
  /** What it looks for, with `{threshold}`. */
  criterion: string;
  defaultThreshold: string | undefined;
  /** False for a site's own, whatever its name. */
  ours: boolean;
  run(threshold: string | undefined, waitForMemory: WaitForMemory): Promise<Findings>;
  /** The government's, which the banks keep. */
  bankDays(): Promise<WorkingDays>;
  /** Leaves no trace. */
  rerun(threshold: string | undefined, visit: FindingVisitor): Promise<unknown>;
  /** Only ours can give the rows that do not meet the criterion too. */
  everyRow(threshold: string | undefined, visit: FindingVisitor): Promise<unknown>;
}

/** The alert of any findings procedure. */
export function listAlert(run: AlertRun, procedure: FindingsProcedure): Omit<Alert, 'envelope'> {
  return {
    rule: procedure.name,
    title: procedure.title,
    async assess(rule, last, waitForMemory) {
      const threshold = rule.threshold?.toFixed() ?? decimalText(procedure.defaultThreshold ?? '');
      const findings = await procedure.run(threshold, waitForMemory);
      return {
        ...(await assess({ run, procedure, threshold }, findings, last)),
        split(column) {
          const list = new SplitList(findings, column, procedure, builtInOf(procedure));
          const source = { run, procedure: list.procedure, threshold };
          return {
            counts: list.counts,
            assess: (person, theirLast) =>
              assess({ ...source, copy: { list, person } }, list.findingsOf(person), theirLast),
          };
        },
      };
    },
  };
}

/** Whose list it is, and how it was found. */
interface ListSource {
  run: AlertRun;
  procedure: FindingsProcedure;
  threshold: string | undefined;
  copy?: { list: SplitList; person: Person };
}

const builtInOf = ({ ours, name }: FindingsProcedure) => (ours ? builtInAlerts[name] : undefined);

/** The whole and every copy go this one way. */
async function assess(
  source: ListSource,
  findings: Findings,
  last: LastMail | undefined,
): Promise<Assessment> {
  const { run, threshold, copy } = source;
  const list = await last?.openList();
  const { columns, rows } = findings;
  const changes = await compare(findings, list, run.company.timeZone);
  const owner = copy?.list.ownerOf(copy.person, changes);
  return {
    record: { columns, rows, threshold: threshold ?? null },
    hasNews: list
      ? changes.left.length > 0 || changes.current.some(({ mark }) => mark)
      : differsFrom(last, rows),
    compose: (ending) =>
      compose({ ...source, run: { ...run, ending } }, changes, owner, last && { ...last, list }),
  };
}

async function compose(
  { run, procedure, threshold, copy }: ListSource,
  changes: Changes,
  owner: Evidence['owner'],
  last: (LastMail & { list: StoredList | undefined }) | undefined,
): Promise<ComposedAlert> {
  const { title, criterion } = procedure;
  const words = wordsIn(run.company.language);
  const builtIn = builtInOf(procedure);
  const stored = last?.list?.format === 1 ? thresholdInMail(last.text, criterion) : last?.list?.threshold;
  const lastThreshold = stored === undefined ? threshold : (stored ?? undefined);
  const moved = lastThreshold !== threshold;
  const explained = await explain(changes, {
    threshold: lastThreshold,
    owner,
    underLastThreshold: moved ? (visit) => procedure.rerun(lastThreshold, visit) : undefined,
    builtIn: builtIn && { ...builtIn, everyRow: (visit) => procedure.everyRow(threshold, visit) },
  });

  if (builtIn?.withHolidays)
    changes.current = builtIn.withHolidays(changes, await procedure.bankDays(), words);

  const [headings, lastHeadings] = [threshold, lastThreshold].map((each) =>
    each === undefined ? undefined : builtIn?.headings?.(title, each, words),
  );
  const columns = changes.columns.map((column, at) => {
    const label = headings?.labels.get(column.label);
    if (label !== lastHeadings?.labels.get(column.label)) forgetEarlier(changes, at);
    return { ...column, label: label ?? column.label };
  });
  const criterionAt = (each: string | undefined) =>
    criterion.replaceAll('{threshold}', each ? formatDecimal(each) : '');
  const describe = (each: string | undefined) => {
    if (!each) return words('alert.no-threshold');
    if (criterion.includes('{threshold}')) return criterionAt(each);
    return words('alert.threshold', { value: formatDecimal(each) });
  };
  const shownTitle = headings?.title ?? title;
  const heading = {
    title: copy ? copyTitle(shownTitle, copy.person, run.company.language) : shownTitle,
    criterion: criterionAt(threshold),
    lastMailAt: last?.list && last.scheduledAt,
    criterionChange: moved
      ? { from: describe(lastThreshold), to: describe(threshold), explained }
      : undefined,
    oneCurrency: builtIn !== undefined,
  };
  return listMail(run, { ...changes, columns }, heading);
}

/** What a column held under the last threshold would be untrue under its new heading. */
function forgetEarlier({ current, left }: Changes, at: number): void {
  for (const { cells } of left) cells[at] = null;
  for (const { before } of [...current, ...left]) if (before) before[at] = null;
}
