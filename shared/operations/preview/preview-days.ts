import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import pLimit from 'p-limit';
import type { App } from '../../app.ts';
import { startOfDay, withWeekday } from '../../calendar/days.ts';
import { describeUnusable } from '../../engine/unusable.ts';
import { Fault, reasonOf } from '../../faults.ts';
import { html } from '../../html.ts';
import { card, colors, noticeHtml } from '../../mail/page.ts';
import { type Message, render, say, sentences, wordsIn } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { DAY } from '../../platform/time/clock.ts';
import { shift, showWallTime, toWallTime, type WallTime } from '../../platform/time/wall-time.ts';
import { type Item, NotFound, readTarget } from '../items.ts';
import { readSchedule } from '../schedule/schedule.ts';
import { timeOfRun } from '../series.ts';
import { type LanePreview, previewLane, type PreviewServices, type WrittenMail } from './preview.ts';

const MAX_RUNS = 2000;
const EVENTS_AT_ONCE = 4;

interface RunPreview extends LanePreview, Pick<Item, 'pkid' | 'subject'> {}

interface DaysPreview {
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

const mailsOf = ({ mail, copies = [] }: RunPreview) => (mail ? [mail, ...copies] : copies);

export function tally({ from, to, runs }: DaysPreview): Message {
  const mails = runs.flatMap(mailsOf).length;
  const failures = runs.filter(({ problem }) => problem).length;
  const quiet = runs.filter((run) => mailsOf(run).length === 0 && !run.problem).length;
  return say('preview.tally', { from: showWallTime(from), to: showWallTime(to), mails, quiet, failures });
}

/** Its links are relative, so the folder can be zipped and handed on. */
function indexPage({ displayName, language }: Company, preview: DaysPreview): string {
  const words = wordsIn(language);
  const link = (path: string, text = basename(path)) => {
    const address = relative(dirname(preview.index), path).split(sep).map(encodeURIComponent).join('/');
    return html`<a href="${address}">${text}</a> `;
  };
  const written = (mail: WrittenMail) => {
    const headers = (['to', 'cc', 'bcc'] as const).filter((header) => mail[header].length > 0);
    return html`<b>${link(mail.html, mail.subject)}</b>
${headers.map((header) => html`<p>${words(`cli.${header}`, { addresses: mail[header] })}</p>`)}
<p>${[...mail.attachments, mail.eml].map((path) => link(path))}</p>`;
  };
  const row = (run: RunPreview) => {
    const { pkid, subject, lane, scheduledAt, problem, notes } = run;
    const mails = mailsOf(run);
    const unsent = problem
      ? html`<p class="problem">${words('cli.preview.problem', { problem })}</p>`
      : mails.length === 0 && html`<p>${words('cli.preview.no-mail')}</p>`;
    return html`<li><time>${scheduledAt.slice(11, 16)}</time><div>
${mails.length > 0 ? mails.map(written) : html`<b>${subject}</b>`}${unsent}
<small>${words('preview.run', { lane: say(`lane.${lane}`), pkid })}</small>
${notes.map((note) => html`<small>${render(note, language)}</small>`)}</div></li>`;
  };
  const days = Array.from(
    Map.groupBy(preview.runs, ({ scheduledAt }) => scheduledAt.slice(0, 10)),
    ([day, runs]) =>
      html`<h2>${render(withWeekday(`${day}T00:00:00.000`), language).replace(/ ?00:00/, '')}</h2><ul>${runs.map(row)}</ul>`,
  );
  const title = words('preview.title');
  const content = html`<small>${displayName}</small><h1>${title}</h1>
<p>${render(tally(preview), language)}</p><small>${words('preview.as-data-stands')}</small><br>
${preview.notes.map((note) => noticeHtml(render(note, language)))}${days}`;
  return html`<!doctype html>
<html lang="${language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><title>${title}</title>
<style>
body{margin:0 0 16px;background:#f2f4f7}h1{margin:2px 0 10px;font-size:21px}h2{margin:18px 0 4px;font-size:17px}
ul{margin:0;padding:0}li{display:flex;gap:12px;padding:8px 0;border-top:1px solid ${colors.rule}}li div{min-width:0}
p{margin:0;font-size:14px}small{display:block;font-size:13px;color:${colors.muted}}a{color:${colors.accent};margin-right:8px}p a{display:inline-block}.problem{color:${colors.alarm}}
</style></head><body>${card(content)}</body></html>`.markup;
}
