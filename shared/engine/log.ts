import { inEnglish } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import type { Level, Telemetry } from '../platform/telemetry/telemetry.ts';
import { SECOND } from '../platform/time/clock.ts';
import { toInstant } from '../platform/time/wall-time.ts';
import { laneLabel, type LaneName } from './model.ts';
import type { Settlement } from './settlement.ts';

/** As the Windows worker's log names them. */
export const laneTitle = (lane: LaneName) => inEnglish(laneLabel(lane));

const shown: Record<Settlement['state'], [status: string, level: Level]> = {
  done: ['Y', 'INFO'],
  failed: ['F', 'ERROR'],
  waiting: ['R', 'WARN'],
  blocked: ['R', 'ERROR'],
  released: ['', 'INFO'],
};

export function logFor(telemetry: Telemetry, company: Company, level: Level, message: string): void {
  // A reason may quote a user's text, which must not pass for a log line of its own.
  telemetry.log(level, `[${company.id}] ${message.replace(/\p{Cc}+/gu, ' ')}`, { company: company.id });
}

/** Logs and measures an outcome that has been stored. */
export function logSettlement(
  telemetry: Telemetry,
  company: Company,
  lane: LaneName,
  settlement: Settlement,
): void {
  const { claim, state, endedAt } = settlement;
  if (!settlement.recorded) return;
  const reason = settlement.reason ? inEnglish(settlement.reason) : '';
  const [status, level] = shown[state];
  const item = `${laneTitle(lane)} pkid=${claim.pkid}`;
  logFor(telemetry, company, level, `${item} -> ${status}${reason && ` (${reason})`}`);
  for (const note of settlement.notes ?? []) {
    if (note.state === 'missed' && note.tellAdmins)
      logFor(telemetry, company, 'WARN', `${item}: ${inEnglish(note.reason)}`);
  }
  const where = { company: company.id, lane };
  telemetry.event('WorkSettled', { ...where, pkid: claim.pkid, run: claim.runId, state, reason });
  if (state === 'done') {
    const dueAt = toInstant(settlement.series?.current ?? claim.scheduledAt, company.timeZone);
    telemetry.metric('LatenessSeconds', (endedAt - dueAt) / SECOND, where);
  }
}
