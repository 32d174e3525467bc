import type { TokenCredential } from '@azure/identity';
import { ContainerClient } from '@azure/storage-blob';
import { QueueClient } from '@azure/storage-queue';
import type { App } from '../../app.ts';
import { queues } from '../../engine/wake-up-queues.ts';
import { EXPIRY_WARNING } from '../../engine/watch/news.ts';
import { Fault, reasonOf, statusOf } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import { describeSecret, RefusedCredential } from '../../platform/secrets/secrets.ts';
import { callStorage, storageOptions } from '../../platform/storage/calls.ts';
import { containers } from '../../platform/storage/names.ts';
import { MINUTE } from '../../platform/time/clock.ts';
import { isSqlOnly, secretsInUse } from '../../settings/settings.ts';
import { checkGate } from '../../tasks/reports/publish/access.ts';
import { lastTick } from '../status.ts';
import { check, error, type Finding, notChecked, secretFinding, together, warning } from './finding.ts';

type MailServices = Pick<App, 'mailgun' | 'settings' | 'clock'>;
type PublishServices = Pick<App, 'settings' | 'secrets' | 'telemetry'>;

const DOMAIN_FIX = say('doctor.check-domain');

/** What all the companies share. */
export async function examineServices(app: App, credential: TokenCredential): Promise<Finding[]> {
  if (isSqlOnly(app.settings)) return [notChecked(say('sql-only.not-checked'))];
  return together([
    mailgun(app),
    storage(app, credential),
    tick(app),
    expiries(app),
    app.settings.Publish.AccessConfirmed ? access(app) : [],
  ]);
}

async function mailgun(app: MailServices): Promise<Finding[]> {
  const sending = await sendingKey(app);
  // The same key would only be refused again.
  if (sending.length > 0 && app.mailgun.logKey === app.mailgun.sendKey) return sending;
  return together([sending, logKey(app, sending.length === 0)]);
}

/** A sending key can only be tested by sending. Mailgun checks the key first, and then refuses this mail to nobody. */
function sendingKey({ mailgun, settings }: MailServices): Promise<Finding[]> {
  const { Domain: domain } = settings.MailGun;
  return check('mailgun', DOMAIN_FIX, async () => {
    try {
      const content = { subject: 'doctor', text: 'doctor' };
      await mailgun.send(`doctor@${domain}`, { to: [], cc: [], bcc: [] }, content, () => undefined);
    } catch (cause) {
      if (cause instanceof RefusedCredential)
        return [error('mailgun-key', reasonOf(cause), say('doctor.store-sending-key', { domain }))];
      if (!(cause instanceof Fault && cause.kind === 'item')) throw cause;
    }
    return [];
  });
}

async function logKey({ mailgun, settings, clock }: MailServices, askAboutDomain: boolean) {
  const { Domain } = settings.MailGun;
  try {
    await mailgun.readLog({ since: clock.now() - MINUTE, messageId: `doctor@${Domain}` });
  } catch (cause) {
    const problem = say('doctor.mailgun-logs', {
      source: describeSecret(mailgun.logKey),
      reason: reasonOf(cause),
    });
    return [secretFinding(cause) ?? warning('mailgun-logs', problem, say('doctor.store-log-key'))];
  }
  // A key that reads logs need not be allowed to read domains.
  const state = askAboutDomain ? await mailgun.domainState().catch(() => undefined) : undefined;
  return state && state !== 'active'
    ? [error('mailgun', say('doctor.domain-inactive', { domain: Domain, state }), DOMAIN_FIX)]
    : [];
}

function storage({ settings, telemetry }: Pick<App, 'settings' | 'telemetry'>, credential: TokenCredential) {
  const { AzureWebJobsStorage__blobServiceUri: blobUrl, AzureWebJobsStorage__queueServiceUri: queueUrl } =
    settings;
  const look = (kind: 'queue' | 'container', name: string, open: () => ContainerClient | QueueClient) =>
    check('storage', say('doctor.check-storage'), () =>
      callStorage(telemetry, say(`storage.read-${kind}s`), async (options) => {
        try {
          await open().getProperties(options);
          return [];
        } catch (cause) {
          if (statusOf(cause) !== 404) throw cause;
          return [error('storage', say(`doctor.no-${kind}`, { name }), say('doctor.deploy-again'))];
        }
      }),
    );
  return together([
    ...Object.values(containers).map((name) =>
      look('container', name, () => new ContainerClient(`${blobUrl}/${name}`, credential, storageOptions)),
    ),
    ...queues.map((name) =>
      look('queue', name, () => new QueueClient(`${queueUrl}/${name}`, credential, storageOptions)),
    ),
  ]);
}

async function tick(app: App): Promise<Finding[]> {
  const { at, overdue, unreadable } = await lastTick(app);
  if (unreadable)
    return [
      warning('tick-unknown', say('doctor.tick-unknown', { unreadable }), say('doctor.correct-storage')),
    ];
  if (!overdue) return [];
  const problem =
    at === undefined
      ? say('doctor.never-ticked')
      : say('doctor.tick-overdue', { minutes: Math.round((app.clock.now() - at) / MINUTE) });
  return [error('no-tick', problem, say('doctor.check-function-app'))];
}

/** A secret that is missing is reported by the check that needs it, if any does. */
async function expiries({ settings, secrets, clock }: Pick<App, 'settings' | 'secrets' | 'clock'>) {
  await Promise.allSettled(secretsInUse(settings).map((name) => secrets.get({ name })));
  return secrets.expiries().flatMap(({ name, expiresAt }) => {
    const left = expiresAt - clock.now();
    const day = new Date(expiresAt).toISOString().slice(0, 10);
    const problem = say(left > 0 ? 'doctor.secret-expires' : 'doctor.secret-expired', { name, day });
    return left > EXPIRY_WARNING ? [] : warning('secret-expiring', problem, say('doctor.rotate'));
  });
}

/** Access covers only the companies that publish, and each of their reports has its own address checked. */
async function access(app: PublishServices): Promise<Finding[]> {
  const results = await Promise.all(app.settings.companies.map((company) => publishing(app, company, 1)));
  return results.some((findings) => findings.length === 0) ? [] : (results[0] ?? []);
}

export function publishing(app: PublishServices, company: { id: string }, configuration: number) {
  return check('publish-gate', say('doctor.set-up-access'), async () => {
    if (isSqlOnly(app.settings)) return;
    await checkGate(app, company, configuration);
    await app.secrets.get({ name: app.settings.Publish.TokenSecret });
  });
}
