import { type Command, Option } from 'commander';
import { say } from '../../shared/messages/message.ts';
import {
  applyResume,
  type OldWork,
  planResume,
  type RepeatChoice,
  repeatChoices,
  type ResumePlan,
} from '../../shared/operations/actions/resume.ts';
import { resultOf } from '../../shared/operations/each-company.ts';
import { showWallTime, type WallTime } from '../../shared/platform/time/wall-time.ts';
import { changeCommand, type ChangeOptions, wallTimeOption } from '../options.ts';
import type { Session, View } from '../session.ts';
import { itemList } from '../text.ts';

export function resumeCommand(session: Session): Command {
  const { words } = session;
  return changeCommand(session, 'resume')
    .option('--since <time>', words('cli.option.since'), wallTimeOption)
    .addOption(new Option('--repeats <choice>', words('cli.option.repeats')).choices(repeatChoices))
    .action((options: ChangeOptions & { since?: WallTime; repeats?: RepeatChoice }) =>
      session.withApp(options, async (app, companies) => {
        const plans = await session.each(companies, (company) => planResume(app, company, options.since));
        const planView = viewOf(session, options.repeats);
        if (options.dryRun) return session.report(options, plans, planView);
        if (plans.some((plan) => 'result' in plan && changesMuch(plan.result)))
          await session.confirm(options, plans, planView, words('cli.resume.confirm'));

        const outcomes = await session.each(companies, async (company) => {
          const plan = resultOf(plans, company);
          const operator = session.operator(company);
          const { skipped, delay } = await applyResume(app, company, plan, operator, options.repeats);
          return { ...plan, paused: false, wasPaused: plan.paused, skipped, delay };
        });
        session.report(options, outcomes, {
          lines: (result) => [
            ...(options.yes ? lists(session, result, options.repeats) : []),
            session.sentence(result.wasPaused ? 'cli.resume.done' : 'cli.resume.not-paused', {
              going: result.going.length + (options.repeats === 'send' ? result.repeats.length : 0),
              skipped: result.skipped,
            }),
            ...(result.delay ? [session.show(result.delay.message)] : []),
          ],
        });
      }),
    );
}

const changesMuch = ({ paused, going, stale, repeats }: ResumePlan) =>
  stale.length + repeats.length > 0 || (paused && going.length > 0);

const viewOf = (session: Session, choice?: RepeatChoice): View<ResumePlan> => ({
  lines: (plan) => [
    ...(plan.restore ? [session.sentence('cli.resume.restored', { roles: plan.restore.roles })] : []),
    ...lists(session, plan, choice),
    ...(plan.repeats.length > 0 && !choice ? [session.sentence('cli.resume.give-repeats')] : []),
    ...(plan.going.length + plan.repeats.length === 0 ? [session.sentence('cli.resume.nothing')] : []),
    ...(plan.going.length > 0 && plan.since === undefined ? [session.sentence('cli.resume.give-since')] : []),
  ],
});

function lists(session: Session, { going, stale, repeats }: ResumePlan, choice?: RepeatChoice): string[] {
  const { words } = session;
  function list<T extends OldWork>(heading: string, items: T[], remark: (item: T) => string | undefined) {
    const lanes = Array.from(
      Map.groupBy(items, ({ lane }) => lane),
      ([lane, { length }]) => say('cli.resume.lane-count', { count: length, lane: say(`lane.${lane}`) }),
    );
    return itemList(
      session,
      lanes.length > 1 ? words('cli.labelled', { label: heading, text: lanes }) : heading,
      items,
      remark,
    );
  }
  return [
    ...list(
      words('cli.resume.to-skip'),
      stale,
      ({ series }) => series && words('cli.resume.goes-on', { time: showWallTime(series.next) }),
    ),
    ...list(
      words('cli.resume.to-go'),
      going,
      ({ series }) => series && words('cli.resume.runs-once', { time: showWallTime(series.current) }),
    ),
    ...list(words(`cli.resume.repeats-${choice ?? 'open'}`), repeats, ({ repeat }) =>
      words(repeat === 'done' ? 'cli.resume.was-done' : 'cli.resume.maybe-done'),
    ),
  ];
}
