import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { App } from '../../app.ts';
import { describeUnusable } from '../../engine/unusable.ts';
import { Fault, reasonOf } from '../../faults.ts';
import { type Message, say, sentences } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { DAY } from '../../platform/time/clock.ts';
import { shift, toWallTime, type WallTime } from '../../platform/time/wall-time.ts';
import { startOfDay } from '../history.ts';
import { type Item, NotFound, readTarget } from '../items.ts';
import { readSchedule } from '../schedule/schedule.ts';
import { timeOfRun } from '../series.ts';
import { indexPage } from './preview-index.ts';
import { type LanePreview, previewLane, type PreviewServices } from './preview.ts';

const MAX_RUNS = 2000;
const EVENTS_AT_ONCE = 4;

export interface RunPreview extends LanePreview, Pick<Item, 'pkid' | 'subject'> {}

export interface DaysPreview {
  from: WallTime;
  to: WallTime;
  /** In order of time. */
  runs: RunPreview[];
  /** What is left out, and why. */
  notes: Message[];
  index: string;
}

type Services = PreviewServices & Pick<App, 'store'>;

/** Writes what is still to go today and in the next `days` × 24 hours, with an index page. It changes and sends nothing. */
export async function previewDays(
  app: Services,
  company: Company,
  days: number,
  directory: string,
  onProgress: (done: number, total: number) => void,
): Promise<DaysPreview> {
  const now = app.clock.now();
  const wallTime = toWallTime(now, company.timeZone);
  const [from, to] = [startOfDay(wallTime), shift(wallTime, days * DAY)];
  const [coming, { unusable }] = await Promise.all([
    readSchedule(app, company, { until: to, count: MAX_RUNS + 2 }),
    app.store.peek(company, now, 1),
  ]);
  const planned = coming.map(({ item, occurrences }) => {
    const going = occurrences.filter(({ runs }) => runs);
    return { item, overdue: going.some(({ at }) => at < from), times: going.filter(({ at }) => at >= from) };
  });

  const total = planned.reduce((sum, { times }) => sum + times.length, 0);
  if (total > MAX_RUNS) {
    const { item } = planned.reduce((most, each) => (each.times.length > most.times.length ? each : most));
    throw new Fault('item', say('preview.too-many', { most: MAX_RUNS, pkid: item.pkid }));
  }

  await mkdir(directory, { recursive: true });
  const runs: RunPreview[] = [];
  await pLimit(EVENTS_AT_ONCE).map(planned, async ({ item, times }) => {
    const { lane, pkid, subject } = item;
    // The schedule's items lack 內容, so the event is read once more.
    let reading: ReturnType<typeof readTarget> | undefined;
    for (const { at: scheduledAt, planned: unmoved, cause } of times) {
      try {
        reading ??= readTarget(app, company, { kind: 'event', pkid }, 0);
        const event = (await reading).items[0]?.event;
        if (!event) throw new NotFound('item', say('preview.deleted', { pkid }));
        const stamp = scheduledAt.slice(0, 16).replace('T', '_').replace(':', '');
        const request = { app, company, item, event, directory: join(directory, `${stamp}_${pkid}`) };
        const preview = await previewLane({ ...request, scheduledAt: timeOfRun(item, scheduledAt, unmoved) });
        const notes = cause ? [cause, ...preview.notes] : preview.notes;
        runs.push({ pkid, subject, ...preview, scheduledAt, notes });
      } catch (error) {
        runs.push({ pkid, subject, lane, scheduledAt, notes: [], problem: reasonOf(error) });
      }
      onProgress(runs.length, total);
    }
  });
  runs.sort(
    (a, b) => a.scheduledAt.localeCompare(b.scheduledAt) || a.pkid - b.pkid || b.lane.localeCompare(a.lane),
  );

  const overdue = planned.filter((each) => each.overdue).length;
  const notes = [
    ...(overdue > 0 ? [say('preview.overdue', { count: overdue })] : []),
    ...unusable.map((event) => sentences(describeUnusable(event), event.fix)),
  ];
  const result = { from, to, runs, notes, index: join(directory, 'index.html') };
  await writeFile(result.index, indexPage(company, result));
  return result;
}
