import { inEnglish, say, sentences } from '../../messages/message.ts';
import { MINUTE } from '../../platform/time/clock.ts';
import { laneLabel } from '../model.ts';
import type { CompanyCheck } from './news.ts';
import type { WatchServices } from './services.ts';
import {
  describeStall,
  groupOf,
  judge,
  type JudgedItem,
  STALL_MINUTES,
  STALLED_AFTER,
  stallsOf,
} from './stalls.ts';
import type { LastCheck, Problems, WatchState } from './state.ts';

const CAUSES_TOLD = 3;

/** Judges what a tick saw of a company, and emits what Azure Monitor alerts on. */
export function signalStalls(
  { settings, telemetry }: WatchServices,
  check: CompanyCheck,
  last: LastCheck | undefined,
  now: number,
): JudgedItem[] {
  if ('error' in check) return [];
  const items = judge(check.unfinished, last, now, settings.Scheduler).map((item) =>
    item.phase === 'pending' && check.wakeError
      ? { ...item, cause: say('stall.not-woken', { reason: check.wakeError }) }
      : item,
  );
  for (const [lane, [oldest]] of Map.groupBy(stallsOf(items, now), ({ lane }) => lane)) {
    if (!oldest) continue;
    const reason = inEnglish(describeStall(oldest));
    telemetry.event('WorkStalled', { company: check.company.id, lane, reason });
  }
  return items;
}

/**
 * A company's stalls as problems for the digest, without those that `others` cover. Notes in `state` what was seen, and
 * which problem each item belongs to.
 */
export function stallProblems(
  state: WatchState,
  check: CompanyCheck,
  items: JudgedItem[],
  others: Problems,
  now: number,
): Problems {
  const { id, displayName: company } = check.company;
  const before = state.looks[id]?.items ?? [];
  if ('error' in check) {
    // The digest already says that the company is unreachable, which explains any late work.
    state.looks[id] = { at: now, items: before };
    return {};
  }
  // A pause ends a stall without a mail that says it has recovered.
  if (check.status.paused) for (const { toldAs } of before) if (toldAs) delete state.problems[toldAs];

  const told = before.filter(({ toldAs }) => toldAs);
  for (const item of items.toSorted((a, b) => a.since - b.since)) {
    const toldAsBlocked = others[`${id} ${item.lane}`] && item.phase !== 'unwritten';
    if (!item.stalled || item.toldAs || toldAsBlocked) continue;
    item.toldAs = told.findLast((other) => continues(item, other))?.toldAs ?? `${id} stalled ${item.key}`;
    told.push(item);
  }
  state.looks[id] = {
    at: now,
    items: items.map(({ key, lane, phase, since, toldAs }) => ({ key, lane, phase, since, toldAs })),
  };

  const problems: Problems = {};
  for (const [key, group] of Map.groupBy(items, ({ toldAs }) => toldAs)) {
    const [oldest, ...later] = stallsOf(group, now).slice(0, CAUSES_TOLD);
    if (!key || !oldest) continue;
    problems[key] = {
      company: id,
      title: say('problem.stalled', { company, lane: laneLabel(oldest.lane), minutes: STALL_MINUTES }),
      reason: sentences(describeStall(oldest), ...later.map(describeStall)),
      since: now - oldest.minutes * MINUTE,
    };
  }
  return problems;
}

/** Work joins a known stall if it queues up in that lane, or gets stuck at the same step soon after. */
function continues(item: JudgedItem, other: LastCheck['items'][number]): boolean {
  return (
    groupOf(item) === groupOf(other) && (item.phase === 'pending' || item.since - other.since < STALLED_AFTER)
  );
}
