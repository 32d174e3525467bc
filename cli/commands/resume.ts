import { Option } from 'commander';
import { say } from '../../shared/messages/message.ts';
import {
  applyResume,
  type OldWork,
  planResume,
  type RepeatChoice,
  repeatChoices,
  resumeLists,
  type ResumePlan,
} from '../../shared/operations/actions/resume.ts';
import { showWallTime, type WallTime } from '../../shared/platform/time/wall-time.ts';
import { changeCommand, type ChangeOptions, wallTimeOption } from '../options.ts';
import type { Session } from '../session.ts';
import { itemList } from '../text.ts';

export function resumeCommand(session: Session) {
  const { words } = session;
  return changeCommand(session, 'resume')
    .option('--since <time>', words('cli.option.since'), wallTimeOption)
    .addOption(new Option('--repeats <choice>', words('cli.option.repeats')).choices(repeatChoices))
    .action((options: ChangeOptions & { since?: WallTime; repeats?: RepeatChoice }) =>
      session.change(options, {
        plan: (app, company) => planResume(app, company, options.since),
        planView: { lines: (plan) => planLines(session, plan, options.repeats) },
        question: (plans) => plans.some(changesMuch) && words('cli.resume.confirm'),
        async apply(app, company, plan) {
          const outcome = await applyResume(app, company, plan, session.operator(company), options.repeats);
          return { ...plan, paused: false, wasPaused: plan.paused, ...outcome };
        },
        view: {
          lines: (result) => [
            ...(options.yes ? lists(session, result, options.repeats) : []),
            session.sentence(result.wasPaused ? 'cli.resume.done' : 'cli.resume.not-paused', {
              going: result.going.length + (options.repeats === 'send' ? result.repeats.length : 0),
              skipped: result.skipped,
            }),
            ...(result.delay ? [session.show(result.delay.message)] : []),
          ],
        },
      }),
    );
}

const changesMuch = ({ paused, going, stale, repeats }: ResumePlan) =>
  stale.length + repeats.length > 0 || (paused && going.length > 0);

const planLines = (session: Session, plan: ResumePlan, choice?: RepeatChoice) => [
  ...(plan.restore ? [session.sentence('cli.resume.restored', { roles: plan.restore.roles })] : []),
  ...lists(session, plan, choice),
  ...(plan.repeats.length > 0 && !choice ? [session.sentence('cli.resume.give-repeats')] : []),
  ...(plan.going.length + plan.repeats.length === 0 ? [session.sentence('cli.resume.nothing')] : []),
  ...(plan.going.length > 0 && plan.since === undefined ? [session.sentence('cli.resume.give-since')] : []),
];

function lists(session: Session, plan: ResumePlan, choice?: RepeatChoice): string[] {
  const { words } = session;
  const skipEffect = ({ series }: OldWork) =>
    series && say('cli.resume.goes-on', { time: showWallTime(series.next) });
  return resumeLists(plan, choice, skipEffect).flatMap(({ heading, items, effect }) => {
    const lanes = Array.from(
      Map.groupBy(items, ({ lane }) => lane),
      ([lane, { length }]) => say('cli.resume.lane-count', { count: length, lane: say(`lane.${lane}`) }),
    );
    const counted = lanes.length > 1 ? words('cli.labelled', { label: heading, text: lanes }) : heading;
    return itemList(session, counted, items, effect);
  });
}
