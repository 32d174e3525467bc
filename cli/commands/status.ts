import type { PerCompany } from '../../shared/operations/each-company.ts';
import { describeOwners } from '../../shared/operations/sharing/owners.ts';
import {
  type CompanySummary,
  companyStatus,
  holdUps,
  type LastTick,
  lastTick,
  openWork,
  STATUS_DAYS,
  stateOf,
} from '../../shared/operations/status.ts';
import { showWallTime, toWallTime } from '../../shared/platform/time/wall-time.ts';
import { isSqlOnly } from '../../shared/settings/settings.ts';
import { toJson } from '../json.ts';
import { type CommonOptions, companyCommand } from '../options.ts';
import { exitCodes, type Session, titleOf } from '../session.ts';
import { clip, indent, itemList, LISTED, table } from '../text.ts';

export function statusCommand(session: Session) {
  const { words } = session;
  return companyCommand(session, 'status').action((options: CommonOptions) =>
    session.withApp(options, async (app, companies) => {
      const detailed = companies.length === 1;
      const [tick, outcomes] = await Promise.all([
        lastTick(app),
        session.each(companies, async (company) => {
          const { failures, ...summary } = await companyStatus(app, company, detailed ? LISTED : 1);
          return { ...summary, ...(detailed && { failures, open: await openWork(app, company, LISTED) }) };
        }),
      ]);
      const well = outcomes.every(
        (outcome) => 'result' in outcome && outcome.result.failed + holdUps(outcome.result).length === 0,
      );
      if (!well || tick.overdue || (tick.unreadable && !isSqlOnly(app.settings)))
        session.exitCode = exitCodes.partial;

      if (options.json) {
        const at = tick.at === undefined ? undefined : new Date(tick.at);
        return session.printJson({ lastTick: { ...tick, at }, companies: outcomes.map(toJson) });
      }
      session.print(tickLine(session, tick, companies[0]?.timeZone ?? 'UTC'));
      session.print('', ...overview(session, outcomes));
      const [only] = outcomes;
      if (!only || 'error' in only || !only.result.open) return;
      const { failures = [], failed, open, sharing } = only.result;
      const period = { days: STATUS_DAYS };
      for (const list of [
        sharing ? [words('share.title'), ...indent(describeOwners(sharing).map(session.show))] : [],
        itemList(session, words('cli.status.failures', period), failures, undefined, failed),
        itemList(session, words('cli.status.open', period), open.items, undefined, open.total),
      ]) {
        if (list.length > 0) session.print('', ...list);
      }
    }),
  );
}

function tickLine({ words }: Session, { at, overdue, unreadable }: LastTick, timeZone: string): string {
  if (unreadable) return words('cli.status.tick-unknown', { unreadable });
  const when =
    at === undefined ? words('cli.status.never') : `${showWallTime(toWallTime(at, timeZone))} (${timeZone})`;
  return overdue ? words('cli.status.tick-overdue', { when }) : words('console.last-tick', { at: when });
}

function overview(
  { showState, words }: Session,
  outcomes: PerCompany<Omit<CompanySummary, 'failures'>>[],
): string[] {
  const rows = outcomes.map((outcome) => {
    const name = clip(titleOf(outcome.company), 48);
    if ('error' in outcome) return [name, showState(stateOf(outcome))];
    const { due, running, waiting, failed, overdueSince } = outcome.result;
    return [name, showState(stateOf(outcome)), due, running, waiting, failed, showWallTime(overdueSince)];
  });
  const problems = outcomes.flatMap((outcome) =>
    ('error' in outcome ? [outcome.error] : holdUps(outcome.result)).map((text) =>
      words('cli.labelled', { label: outcome.company.id, text }),
    ),
  );
  const headings = (['company', 'state', 'due', 'running', 'waiting', 'failed', 'oldest'] as const).map(
    (name) => words(`cli.status.${name}`),
  );
  return [...table([headings, ...rows]), ...(problems.length > 0 ? ['', ...problems] : [])];
}
