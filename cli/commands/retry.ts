import { Fault } from '../../shared/faults.ts';
import { say } from '../../shared/messages/message.ts';
import {
  applyRetry,
  type Change,
  planRetry,
  type RetryPlan,
  type RetryRequest,
} from '../../shared/operations/actions/retry.ts';
import type { WallTime } from '../../shared/platform/time/wall-time.ts';
import {
  changeCommand,
  type ChangeOptions,
  chosenTarget,
  type TargetOptions,
  wallTimeOption,
  withTarget,
} from '../options.ts';
import type { Session, View } from '../session.ts';
import { clip, itemList } from '../text.ts';

interface RetryOptions extends ChangeOptions, TargetOptions {
  again?: boolean;
  day?: WallTime | true;
  zombies?: boolean;
}

export function retryCommand(session: Session) {
  const { words } = session;
  return withTarget(session, changeCommand(session, 'retry'))
    .option('--again', words('cli.option.again'))
    .option('--day [date]', words('cli.option.day'), wallTimeOption)
    .option('--zombies', words('cli.option.zombies'))
    .action((pkid: number | undefined, options: RetryOptions) => {
      const request = toRequest(pkid, options);
      const planView = viewOf(session, request);
      return session.change(options, {
        plan: (app, company) => planRetry(app, company, request),
        planView,
        isEmpty: ({ changes }) => changes.length === 0,
        question: (plans) =>
          words('cli.retry.confirm', { total: plans.flatMap(({ changes }) => changes).length }),
        async apply(app, company, { changes, refusals }) {
          const { applied, missed, delay } = await applyRetry(
            app,
            company,
            changes,
            session.operator(company),
          );
          return { changes: applied, refusals: [...refusals, ...missed], delay };
        },
        view: {
          lines: (result) => [
            ...planLines(session, words('cli.retry.done'), result),
            ...(result.delay ? [session.show(result.delay.message)] : []),
          ],
          ok: (result) => planView.ok(result) && !result.delay?.trouble,
        },
      });
    });
}

function toRequest(pkid: number | undefined, options: RetryOptions): RetryRequest {
  const { mail, day, zombies, again, all } = options;
  if ([pkid, mail, day, zombies].filter((given) => given !== undefined).length !== 1)
    throw new Fault('item', say('cli.retry.give-one'));
  if (day === undefined && !zombies) {
    if (all) throw new Fault('item', say('cli.retry.one-company'));
    return { ...chosenTarget(pkid, options), again };
  }
  if (again) throw new Fault('item', say('cli.retry.again-is-for-one'));
  return zombies ? { kind: 'zombies' } : { kind: 'day', day: day === true ? undefined : day };
}

function viewOf(session: Session, request: RetryRequest): Required<View<RetryPlan>> {
  const named = 'pkid' in request;
  const ifNone = named && request.again ? say('cli.retry.not-run') : say('cli.retry.not-failed');
  return {
    lines: (plan) => planLines(session, session.words('cli.retry.planned'), plan, named ? ifNone : undefined),
    ok: ({ changes, refusals }) =>
      !refusals.some(({ obstacle }) => obstacle.trouble) && (!named || changes.length > 0),
  };
}

function planLines(
  session: Session,
  heading: string,
  { changes, refusals }: RetryPlan,
  ifNone = say('cli.retry.nothing'),
): string[] {
  const { show, words } = session;
  const effect = ({ effect, reason, phase }: Change) =>
    reason && phase !== 'done'
      ? words('cli.retry.effect', { effect: effect.message, reason: clip(show(reason), 120) })
      : effect.message;
  const lines = [
    ...itemList(session, heading, changes, effect),
    ...itemList(session, words('cli.retry.left'), refusals, ({ obstacle }) => obstacle.message),
  ];
  return lines.length > 0 ? lines : [show(ifNone)];
}
