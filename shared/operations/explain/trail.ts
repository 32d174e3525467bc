import pLimit from 'p-limit';
import type { App } from '../../app.ts';
import { laneNames } from '../../engine/model.ts';
import { splitAttachments } from '../../mail/queue/queued-mail.ts';
import type { Company } from '../../platform/company.ts';
import { fileNameOf } from '../../platform/storage/files.ts';
import { MAX_COPIES } from '../../tasks/split/people.ts';
import type { HistoryEntry } from '../history.ts';
import { isAskedFor, type Item, keyOf, latestRunOf, readTarget, summarise, type Target } from '../items.ts';
import { viewParameters } from '../parameters.ts';
import { lastTick } from '../status.ts';
import { readDelivery } from './deliveries.ts';
import { explain, type ItemContext } from './explain.ts';

type Services = Pick<
  App,
  'sql' | 'clock' | 'store' | 'settings' | 'stateBlob' | 'tasks' | 'mailer' | 'mailgun'
>;

export type Trail = Awaited<ReturnType<typeof readTrail>>;
export type TrailStep = Awaited<ReturnType<typeof toStep>>;

const MAILS_SHOWN = 10;
const LOOK_UPS_AT_ONCE = 6;

/** All that is known of an event or a mail, from its schedule to each recipient. */
export async function readTrail(app: Services, company: Company, target: Target) {
  return (await readTrailAndItems(app, company, target)).trail;
}

/** With the item behind each step. */
export async function readTrailAndItems(app: Services, company: Company, target: Target) {
  const [status, tick] = await Promise.all([app.store.peek(company, app.clock.now(), 1), lastTick(app)]);
  const { items: newest, history, total } = await readTarget(app, company, target, MAILS_SHOWN);
  const copies = total > MAILS_SHOWN ? await olderCopiesInTrouble(app, company, target, newest) : [];
  const items = [...copies, ...newest];
  const historyOf = (item: Item) =>
    history.filter(({ lane, pkid }) => lane === item.lane && pkid === item.pkid);

  const byLane = (a: Item, b: Item) => laneNames.indexOf(a.lane) - laneNames.indexOf(b.lane);
  const lanes = items.filter(({ mail }) => !mail).sort(byLane);
  const used = lanes.filter((item) => isAskedFor(item) || historyOf(item).length > 0);
  const mails = items.filter(({ mail }) => mail).sort((a, b) => b.pkid - a.pkid || byLane(a, b));
  const shown = [...(used.length > 0 ? used : lanes), ...mails];

  const context = { app, company, status, tick };
  const steps = await pLimit(LOOK_UPS_AT_ONCE).map(shown, (item) => toStep(item, historyOf(item), context));
  // Only the latest run's mails count as trouble.
  const latestRun = latestRunOf(items);
  const current = steps.filter((_, index) => {
    const mail = shown[index]?.mail;
    return !mail || mail.task_run_id === latestRun;
  });
  const event = lanes[0]?.event;
  const { 參數, ...reading } = viewParameters(app.tasks, event);
  // An event is never named by its mail's subject, which may hold totals.
  const named = history.filter(
    ({ lane }) => target.kind === 'mail' || lane === 'notify' || lane === 'autopilot',
  );
  const trail = {
    ...target,
    subject: shown[0]?.subject || (named.findLast(({ subject }) => subject)?.subject ?? ''),
    /** Its 參數 is without the values that may be secret. */
    event: event && { ...event, 參數 },
    ...reading,
    /** The event that queued this mail. */
    eventPkid: target.kind === 'mail' ? mails[0]?.mail?.event_pkid : undefined,
    /** The event's notification and task, then its mails from the newest, each followed by its publication. */
    steps,
    olderMails: Math.max(0, total - MAILS_SHOWN - copies.length),
    trouble: current.some(
      ({ findings, delivery }) =>
        findings.some(({ trouble }) => trouble) ||
        delivery?.recipients.some(({ state }) => state === 'bounced'),
    ),
  };
  return { trail, items: shown };
}

/** Under 分送 a run may have more mails than are shown, and one that went wrong must not go unseen. */
async function olderCopiesInTrouble(app: Services, company: Company, target: Target, newest: Item[]) {
  const latestRun = latestRunOf(newest);
  const reachesEarlierRun = newest.some(({ mail }) => mail?.task_run_id && mail.task_run_id !== latestRun);
  if (!latestRun || reachesEarlierRun) return [];
  const shown = new Set(newest.map(keyOf));
  const { items } = await readTarget(app, company, target, MAX_COPIES + MAILS_SHOWN);
  return items
    .filter((item) => item.lane === 'mail' && item.mail?.task_run_id === latestRun && !shown.has(keyOf(item)))
    .filter(({ phase, run }) => ['failed', 'waiting', 'blocked'].includes(phase) || run?.warnings)
    .slice(-MAILS_SHOWN);
}

/** Such as `CUSTOMDASH/ScheduledDeck`. */
export function methodOf({ event }: Trail): string {
  return [event?.單據別.trim(), event?.執行方法.trim()].filter(Boolean).join('/');
}

async function toStep(item: Item, history: HistoryEntry[], context: ItemContext & { app: Services }) {
  const { lane, run, mail, event } = item;
  const mayHaveGone =
    (lane === 'notify' || lane === 'mail') && run && (run.state === 'done' || run.uncertain_at !== undefined);
  return {
    ...summarise(item),
    findings: explain(item, context),
    history,
    recipients: lane === 'notify' ? event?.通知帳號 : lane === 'mail' ? mail?.recipients : undefined,
    attachments: lane === 'mail' ? splitAttachments(mail?.attachments ?? '').map(fileNameOf) : [],
    delivery: mayHaveGone ? await readDelivery(context.app, context.company, run) : undefined,
  };
}
