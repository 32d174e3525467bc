import { randomBytes } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import type { HostServices } from '../shared/app.ts';
import { queues } from '../shared/engine/wake-up-queues.ts';
import { packageRoot } from '../shared/platform/package-files.ts';
import { containers } from '../shared/platform/storage/names.ts';
import { toInstant, type WallTime } from '../shared/platform/time/wall-time.ts';
import { type Host, type HostOptions, startHost } from './host/host.ts';
import { startAzurite } from './services/azurite.ts';
import { createCertificate } from './services/certificate.ts';
import { sandboxCredential } from './services/credential.ts';
import { startKeyVault } from './services/key-vault.ts';
import { LOOPBACK } from './services/loopback.ts';
import { startMailgun } from './services/mailgun.ts';
import { startTcpLink } from './services/tcp-link.ts';
import type { CompanyData } from './sql/engine.ts';
import { RealEngine } from './sql/real-engine.ts';
import { startStandIn } from './sql/stand-in/engine.ts';

export const SANDBOX_ZONE = 'Asia/Taipei';
export const SANDBOX_DOMAIN = 'mg.example.com';

export type Sandbox = Awaited<ReturnType<typeof startSandbox>>;

/**
 * Every service the app needs, on loopback. SQL is the engine in `TEST_SQL_URL`, or else the stand-in.
 * With `direct`, the app connects to SQL without `link`. That is faster, but the connection cannot be cut.
 */
export async function startSandbox({ direct = false } = {}) {
  await using starting = new AsyncDisposableStack();
  const own = async <Service extends { close(): Promise<void> }>(service: Service | Promise<Service>) =>
    starting.adopt(await service, (started) => started.close());

  const certificate = await createCertificate();
  const folder = starting.adopt(await mkdtemp(join(tmpdir(), 'tserp-sandbox-')), (path) =>
    rm(path, { recursive: true }),
  );
  const certificateFile = join(folder, 'certificate.pem');
  await writeFile(certificateFile, certificate.cert);
  setDefaultCACertificates([...getCACertificates(), certificate.cert]);

  const hosts = new Set<Host>();
  let offsetMs = 0;
  const clock = {
    now: () => Date.now() + offsetMs,
    async advance(ms: number) {
      offsetMs += ms;
      // Not awaited: a suspended host answers only once it resumes, and a dead one never does.
      for (const host of hosts) void host.setClockOffset(offsetMs).catch(() => hosts.delete(host));
    },
    set: (time: WallTime) => clock.advance(toInstant(time, SANDBOX_ZONE) - clock.now()),
  };

  const address = process.env.TEST_SQL_URL;
  const engine = await own(address ? new RealEngine(address) : await startStandIn(certificate));
  const link = await own(startTcpLink({ port: engine.endpoint.port }));
  const azurite = await own(startAzurite({ certificate, queues, containers: Object.values(containers) }));
  const vault = await own(startKeyVault({ certificate }));
  const mailgun = await own(startMailgun({ domain: SANDBOX_DOMAIN, now: clock.now }));
  starting.defer(async () => {
    await Promise.all([...hosts].map((host) => host.kill()));
  });

  const login = {
    user: `skd_${randomBytes(4).toString('hex')}`,
    password: `Aa1-${randomBytes(12).toString('hex')}`,
  };
  await engine.setLogin(login);
  vault.set('sql-login', JSON.stringify(login));
  const mailgunKey = `key-${randomBytes(12).toString('hex')}`;
  mailgun.keys.set(mailgunKey, 'account');
  vault.set('mailgun-api-key', mailgunKey);

  const companies: { Name: string; DisplayName: string | undefined }[] = [];
  const hostServices: HostServices = {
    clock,
    credential: sandboxCredential,
    vaultOptions: { disableChallengeResourceVerification: true },
  };

  /** App settings for these services and companies; by default, all that have been added. */
  function settings(only?: CompanyData[]): Record<string, string> {
    const chosen = companies.filter(
      ({ Name }) => only?.some(({ databases }) => databases.company === Name) ?? true,
    );
    const { certificate: Certificate, trustAnyCertificate } = engine.endpoint;
    const { host: Host, port: Port } = direct ? engine.endpoint : { host: LOOPBACK, port: link.port };
    const ConnectionString = `Server=${Host},${Port};TrustServerCertificate=True`;
    return {
      AzureWebJobsStorage__blobServiceUri: azurite.blobUrl,
      AzureWebJobsStorage__queueServiceUri: azurite.queueUrl,
      KeyVault__Url: vault.url,
      Catalogue: JSON.stringify([{ Host, Port, Certificate, Companies: chosen }]),
      Scheduler__Databases: JSON.stringify(
        trustAnyCertificate ? chosen.map(({ Name }) => ({ Name, ConnectionString })) : [],
      ),
      Scheduler__AlertRecipients: 'admin@example.com',
      MailGun__Url: mailgun.url,
      MailGun__Domain: SANDBOX_DOMAIN,
      MailGun__Sender: `TsERP <erp@${SANDBOX_DOMAIN}>`,
    };
  }

  const services = starting.move();
  return {
    clock,
    certificate,
    /** For `NODE_EXTRA_CA_CERTS`. */
    certificateFile,
    engine,
    standIn: engine instanceof RealEngine ? undefined : engine,
    realEngine: engine instanceof RealEngine ? engine : undefined,
    /** Between the app and SQL. */
    link,
    azurite,
    vault,
    mailgun,
    login,
    mailgunKey,
    hostServices,
    settings,

    /** A company that is installed and not paused, with an empty ERP. */
    async addCompany(label: string, displayName?: string): Promise<CompanyData> {
      const data = await engine.addCompany(label);
      await data.update('auto.skd.control', { paused: false });
      companies.push({ Name: data.databases.company, DisplayName: displayName });
      return data;
    },

    /** Runs the built app. `env` is added to the settings. */
    async startHost({ env, ...options }: Partial<Omit<HostOptions, 'clockOffsetMs'>> = {}): Promise<Host> {
      const { TZ = 'UTC' } = process.env;
      const host = await startHost({
        appRoot: packageRoot,
        onLog: () => undefined,
        ...options,
        clockOffsetMs: offsetMs,
        env: { TZ, NODE_EXTRA_CA_CERTS: certificateFile, ...settings(), ...env },
      });
      hosts.add(host);
      return host;
    },

    close: () => services.disposeAsync(),
  };
}
