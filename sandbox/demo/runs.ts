import type { LaneName } from '../../shared/engine/model.ts';
import { type Message, sentences } from '../../shared/messages/message.ts';
import type { Row } from '../../shared/platform/sql/connection.ts';
import { readReason } from '../../shared/platform/sql/reasons.ts';
import type { WallTime } from '../../shared/platform/time/wall-time.ts';
import type { CompanyData } from '../sql/engine.ts';

/** An item of one event that ended `F`. */
export interface FailedRun {
  lane: LaneName;
  event: number;
  subject: string;
  scheduledAt: WallTime;
  reason: Message;
}

const reasonIn = (row: Row) => readReason(String(row.reason ?? ''), String(row.reason_json ?? ''));

/** What the app did for each event. It is copied out as time goes by, since the app prunes its own records. */
export class Runs {
  /** By event: its runs' rows of `skd.work`, and those of the mails that its latest task queued. */
  readonly #latest = new Map<number, Map<string, Row>>();
  readonly #failed = new Map<string, FailedRun>();

  async collect(data: CompanyData): Promise<void> {
    const mails = await data.rows('auto.skd.twork_skd_mailqueue');
    const mailsByPkid = new Map(mails.map((mail) => [Number(mail.pkid), mail]));
    const mailOf = ({ lane, pkid }: Row) =>
      lane === 'mail' || lane === 'publish' ? (mailsByPkid.get(Number(pkid)) ?? {}) : undefined;
    const eventOf = (row: Row) => Number(mailOf(row)?.event_pkid ?? row.pkid);

    for (const [event, rows] of Map.groupBy(await data.rows('auto.skd.work'), eventOf)) {
      const latest = this.#latest.get(event) ?? new Map<string, Row>();
      for (const row of rows)
        latest.set(`${row.lane} ${row.pkid}`, { ...row, task: mailOf(row)?.task_run_id ?? null });
      const task = latest.get(`autopilot ${event}`)?.run_id;
      for (const [key, row] of latest)
        if (row.task && row.task !== task && row.state === 'done') latest.delete(key);
      this.#latest.set(event, latest);
    }
    for (const row of await data.rows('auto.skd.work_history', { state: 'failed' })) {
      this.#failed.set(String(row.id), {
        lane: row.lane as LaneName,
        event: eventOf(row),
        subject: String(row.subject ?? ''),
        scheduledAt: String(row.scheduled_at),
        reason: reasonIn(row),
      });
    }
  }

  has(event: number): boolean {
    return this.#latest.has(event);
  }

  reasonOf(event: number): Message | undefined {
    const rows = [...(this.#latest.get(event)?.values() ?? [])];
    return sentences(...rows.filter(({ reason }) => reason).map(reasonIn));
  }

  get failed(): FailedRun[] {
    return [...this.#failed.values()];
  }

  /** Nothing has failed, and nothing is left waiting. */
  get clean(): boolean {
    const rows = this.#latest.values().flatMap((latest) => latest.values());
    return this.#failed.size === 0 && rows.every(({ state }) => state === 'done');
  }
}
