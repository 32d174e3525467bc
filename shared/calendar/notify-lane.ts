import type { Attempt, Lane } from '../engine/model.ts';
import { toMessage } from '../faults.ts';
import { withLateNotice } from '../mail/late-mail.ts';
import { addressesOf, type Letter, type Mailer } from '../mail/mailer.ts';
import { sentences } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import type { SqlClient } from '../platform/sql/client.ts';
import type { Clock } from '../platform/time/clock.ts';
import { between, isPlaceholder, shift, toWallTime, type WallTime } from '../platform/time/wall-time.ts';
import { startOfDay } from './days.ts';
import { eventRow, hasTask } from './event.ts';
import { notificationMail } from './notification.ts';
import { wholeMinute } from './recurrence.ts';
import { inSeries } from './series-lane.ts';
import type { SeriesPlace, SeriesRun } from './series.ts';

type NotifyRun = SeriesRun & Pick<Attempt, 'pkid' | 'subject'>;

export function notifyLane(mailer: Mailer, sql: SqlClient, clock: Clock, concurrency: number): Lane {
  return {
    name: 'notify',
    concurrency,
    capsItself: true,
    ...inSeries('notify', sql, async (attempt, place, problem) => {
      const letter = notificationLetter(attempt, place);
      const { company, scheduledAt } = attempt;
      const timing = () => ({
        dueAt: place?.current ?? scheduledAt,
        sentAt: toWallTime(clock.now(), company.timeZone),
        missed: place?.missed() ?? 0,
        plannedAt: plannedTime(attempt, place),
      });
      const compose = async () => withLateNotice(await letter.compose(), timing(), company.language);
      const outcome = await mailer.deliver(attempt, { ...letter, compose });
      // A bad 重複 ends the series, but is no reason to withhold this mail.
      if (outcome.type !== 'done' || !problem) return outcome;
      const reason = outcome.reason ? sentences(toMessage(outcome.reason), problem) : problem;
      return { type: 'done', reason, tellAdmins: true };
    }),
  };
}

export function notificationLetter(run: NotifyRun, place?: SeriesPlace): Letter {
  const { company, pkid, subject, scheduledAt, row } = run;
  const event = eventRow.parse(row);
  const notification = {
    companyName: company.displayName,
    language: company.language,
    pkid,
    subject,
    body: event.內容,
    notifyAt: place?.current ?? scheduledAt,
    plannedAt: plannedTime(run, place),
  };
  return { recipients: event.通知帳號, field: '通知帳號', compose: () => notificationMail(notification) };
}

/** Goes through the steps of writing a notification, and sends nothing. */
export function writeSampleNotification(company: Company, now: number) {
  const row = { 內容: '一\n二', 通知帳號: 'a@example.com; b@example.com' };
  const scheduledAt = toWallTime(now, company.timeZone);
  const run = { company, pkid: 1, subject: '會議', scheduledAt, startedAt: now, lead: undefined, row };
  const letter = notificationLetter(run);
  addressesOf(letter, []);
  return letter.compose();
}

/** The 預定時間 of the occurrence that the mail is about. */
function plannedTime({ scheduledAt, row }: NotifyRun, place: SeriesPlace | undefined): WallTime | undefined {
  const event = eventRow.parse(row);
  const { 預定時間 } = event;
  if (預定時間 === undefined || isPlaceholder(預定時間)) return undefined;
  if (!place) return 預定時間;
  // The task's lane may have moved 預定時間 on already.
  if (hasTask(event)) return shift(place.current, place.lead);
  const moved = (time: WallTime) => (place.dateOnly ? startOfDay(time) : wholeMinute(time));
  return shift(預定時間, between(moved(scheduledAt), moved(place.current)));
}
