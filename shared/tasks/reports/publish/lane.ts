import { z } from 'zod';
import { withControl, withStorageControl } from '../../../engine/blame.ts';
import type { Lane } from '../../../engine/model.ts';
import { Fault } from '../../../faults.ts';
import { say } from '../../../messages/message.ts';
import { onlyRow } from '../../../platform/sql/rows.ts';
import type { TaskServices } from '../../task.ts';
import { checkGate, pageKey } from './access.ts';
import { putValue } from './cloudflare.ts';

const publicationSchema = z.object({ configuration: z.int(), scheduledAt: z.string(), path: z.string() });

/** The `publication` of a report's mail. `scheduledAt` is the run's 預定時間, and `path` its mobile page. */
export type Publication = z.output<typeof publicationSchema>;

/** No report has this number, so its address serves to tell a page's own fault from Cloudflare's. */
const NO_REPORT = 0;

export function publishLane(services: TaskServices): Lane {
  const { settings, sql, files, secrets, telemetry } = services;
  return {
    name: 'publish',
    concurrency: 1,
    async perform(attempt) {
      attempt.begin();
      const { company, pkid, row } = attempt;
      const publication: unknown = JSON.parse(String(row.publication));
      const { configuration, scheduledAt, path } = publicationSchema.parse(publication);

      // Recorded before the upload, which may land without our learning of it.
      const [latest] = await sql.call(company, 'REPORT_PUBLICATION_ADVANCE', {
        config_pkid: configuration,
        scheduled_at: scheduledAt,
        mail_pkid: pkid,
      });
      const newest = onlyRow(latest).mail_pkid;
      if (newest !== pkid) return { type: 'done', reason: say('publish.superseded', { newest }) };

      const { address, namespaceUrl } = await withControl(
        () => checkGate(services, company, configuration),
        () => checkGate(services, company, NO_REPORT),
      );
      if ((await withStorageControl(files, company, () => files.sizeOf(company, path))) === undefined) {
        throw new Fault('item', say('publish.page-gone', { path }));
      }
      const page = await withStorageControl(files, company, () => files.read(company, path));
      const upload = (number: number, value: Buffer) =>
        secrets.use({ name: settings.Publish.TokenSecret }, (token) => {
          attempt.begin();
          return putValue(telemetry, { namespaceUrl, token }, pageKey(company, number), value);
        });
      await withControl(
        () => upload(configuration, page),
        () => upload(NO_REPORT, Buffer.from('test')),
      );
      return { type: 'done', reason: say('publish.done', { address }) };
    },
  };
}
