import { setMaxListeners } from 'node:events';
import type { TokenCredential } from '@azure/identity';
import type { SecretClientOptions } from '@azure/keyvault-secrets';
import { BlobServiceClient } from '@azure/storage-blob';
import { notifyLane, writeSampleNotification } from './calendar/notify-lane.ts';
import { createLookout } from './engine/lookout.ts';
import { type Lane, type LaneName, laneNames } from './engine/model.ts';
import { createSeenProgress } from './engine/progress.ts';
import { runOnce } from './engine/run-once.ts';
import { createWorkStore } from './engine/store.ts';
import { wakeUpSender } from './engine/wake-up-queues.ts';
import { createWakeUps, wakeUpSchema } from './engine/wake-ups.ts';
import { warmUp } from './engine/warm-up.ts';
import { createStateBlob } from './engine/watch/state.ts';
import { tick } from './engine/watch/tick.ts';
import { messageOf } from './faults.ts';
import { adminMail } from './mail/admin-mail.ts';
import { createMailer } from './mail/mailer.ts';
import { createMailgun } from './mail/mailgun.ts';
import { mailLane } from './mail/queue/mail-lane.ts';
import { keyVaultReader } from './platform/secrets/key-vault.ts';
import { type ReadSecret, createSecrets } from './platform/secrets/secrets.ts';
import { createSqlClient } from './platform/sql/client.ts';
import { storageOptions } from './platform/storage/calls.ts';
import { createFiles } from './platform/storage/files.ts';
import type { Telemetry } from './platform/telemetry/telemetry.ts';
import type { Clock } from './platform/time/clock.ts';
import { findCompany } from './settings/companies.ts';
import { isSqlOnly, type Settings } from './settings/settings.ts';
import { allTasks } from './tasks/all.ts';
import { autopilotLane } from './tasks/autopilot-lane.ts';
import { dispatcherTask } from './tasks/dispatcher/task.ts';
import { TaskRegistry } from './tasks/registry.ts';
import { publishLane } from './tasks/reports/publish/lane.ts';
import { readNewParameters } from './tasks/sharing.ts';

/** All that differs between Azure, an operator's machine and any other place the app runs, besides its settings. */
export interface HostServices {
  clock: Clock;
  credential: TokenCredential;
  vaultOptions?: SecretClientOptions | undefined;
  /** In place of Key Vault. */
  readSecret?: ReadSecret;
  /** Is given each job that runs outside any invocation. */
  onBackgroundJob?: (job: Promise<void>) => void;
}

export type App = ReturnType<typeof createApp>;

/** Builds every part of the app. It connects to nothing until something is asked of it. */
export function createApp(
  settings: Settings,
  telemetry: Telemetry,
  { clock, credential, vaultOptions, readSecret, onBackgroundJob }: HostServices,
) {
  const secrets = createSecrets(
    readSecret ?? keyVaultReader(settings.KeyVault.Url, credential, telemetry, vaultOptions),
    clock,
    telemetry,
  );
  const sql = createSqlClient(settings.Scheduler, secrets, clock, telemetry);
  const blobs = new BlobServiceClient(
    settings.AzureWebJobsStorage__blobServiceUri,
    credential,
    storageOptions,
  );
  const files = createFiles(blobs, telemetry);
  const mailgun = createMailgun(settings.MailGun, secrets, clock, telemetry);

  const shutdown = new AbortController();
  // Every drain and sleeping wake-up listens.
  setMaxListeners(0, shutdown.signal);

  const mailer = createMailer(mailgun, settings, clock, telemetry, shutdown.signal);
  const taskServices = { settings, clock, telemetry, secrets, sql, files, stopping: shutdown.signal };
  const tasks = new TaskRegistry(allTasks, dispatcherTask(taskServices), taskServices);
  const lanes: Record<LaneName, Lane> = {
    notify: notifyLane(mailer, sql, clock, settings.MailGun.Concurrency),
    autopilot: autopilotLane(tasks, taskServices),
    mail: mailLane(mailer, sql, files, clock, settings.MailGun.Concurrency),
    publish: publishLane(taskServices),
  };

  const seen = createSeenProgress(isSqlOnly(settings) ? undefined : blobs, telemetry);
  const store = createWorkStore(sql, settings.Scheduler, seen, (company) => readNewParameters(sql, company));
  const work = { store, settings: settings.Scheduler, clock, telemetry, stopping: shutdown.signal };
  const sendWakeUp = wakeUpSender(settings.AzureWebJobsStorage__queueServiceUri, credential, telemetry);
  const wakeUps = createWakeUps(work, sendWakeUp);
  const stateBlob = createStateBlob(blobs, telemetry);
  const services = { ...taskServices, store, wakeUps, mailer, mailgun, tasks, stateBlob };
  const watchServices = { ...services, adminMail: adminMail(services) };

  const underWay = new Set<Promise<unknown>>();
  function track<T>(name: string, traceParent: string | undefined, body: () => Promise<T>): Promise<T> {
    const operation = telemetry.operation(name, traceParent, body).finally(() => underWay.delete(operation));
    underWay.add(operation);
    return operation;
  }

  function inBackground(name: string, body: () => Promise<void>): void {
    const job = track(name, undefined, body)
      .catch((error: unknown) =>
        telemetry.log('WARN', `A wake-up is left to the next tick: ${messageOf(error)}`),
      )
      .then(() => telemetry.flush());
    onBackgroundJob?.(job);
  }
  const lookout = createLookout(work, settings.companies, wakeUps, {
    run: inBackground,
    answer: (company, lane, at) => inBackground(lane, () => wakeUps.answer(company, lanes[lane], at)),
  });

  return {
    ...services,
    credential,

    warmUp: () =>
      track('start', undefined, () => warmUp(services, () => mailgun.domainState(), writeSampleNotification)),

    tick: () => track('orchestrator', undefined, () => tick(watchServices)),

    /** A tick, after which this process looks for new work until the next is due. */
    tickAndLook: () => track('orchestrator', undefined, () => tick({ ...watchServices, lookout })),

    /** Handles a queue message. */
    async answer(message: unknown): Promise<void> {
      const wakeUp = wakeUpSchema.parse(message);
      const company = findCompany(settings.companies, wakeUp.company);
      if (!company)
        return telemetry.log('WARN', `Dropped a wake-up for ${wakeUp.company}, which is no longer set up`);
      await track(wakeUp.lane, wakeUp.traceParent, () =>
        wakeUps.answer(company, lanes[wakeUp.lane], Date.parse(wakeUp.at)),
      );
    },

    /** Does what is due without queues. Resolves to whether nothing failed or was left waiting. */
    async runOnce(companies = settings.companies): Promise<boolean> {
      const inOrder = laneNames.map((name) => lanes[name]);
      const results = companies.map((company) =>
        track('run', undefined, () => runOnce(work, company, inOrder)),
      );
      return (await Promise.all(results)).every(Boolean);
    },

    /** Releases work that has not started, and waits for the rest. */
    async close(): Promise<void> {
      shutdown.abort();
      await Promise.allSettled(underWay);
      await sql.close();
    },
  };
}
