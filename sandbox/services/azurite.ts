import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { Certificate } from './certificate.ts';
import { sandboxToken } from './credential.ts';
import { LOOPBACK } from './loopback.ts';

const ACCOUNT = 'devstoreaccount1';

/** The system closes this pipe however the parent ends, even on SIGKILL. */
const EXIT_WITH_PARENT = 'data:text/javascript,process.stdin.on("end", () => process.exit()).resume()';

export async function startAzurite(options: {
  certificate: Certificate;
  queues: string[];
  containers: string[];
}) {
  const { certificate, queues, containers } = options;
  const folder = await mkdtemp(join(tmpdir(), 'azurite-'));
  const pemFile = join(folder, 'server.pem');
  await writeFile(pemFile, `${certificate.cert}\n${certificate.key}`);

  const child = spawnAzurite(pemFile);
  const exited = new Promise((resolve) => child.once('close', resolve));
  const close = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  try {
    const { blobUrl, queueUrl } = await serviceUrls(child);
    await Promise.all([
      ...queues.map((name) => create(`${queueUrl}/${name}`, certificate)),
      ...containers.map((name) => create(`${blobUrl}/${name}?restype=container`, certificate)),
    ]);
    return { blobUrl, queueUrl, close };
  } catch (error) {
    await close();
    throw error;
  } finally {
    await rm(folder, { recursive: true });
  }
}

function spawnAzurite(pemFile: string): ChildProcessWithoutNullStreams {
  const program = fileURLToPath(import.meta.resolve('azurite/dist/src/azurite.js'));
  const addresses = ['blob', 'queue', 'table'].flatMap((service) => [
    `--${service}Host=${LOOPBACK}`,
    `--${service}Port=0`,
  ]);
  const security = ['--oauth=basic', `--cert=${pemFile}`, `--key=${pemFile}`];
  const behaviour = ['--inMemoryPersistence', '--disableTelemetry', '--skipApiVersionCheck', '--silent'];
  // An empty environment, because AZURITE_DB and AZURITE_ACCOUNTS would redirect it.
  return spawn(
    process.execPath,
    ['--import', EXIT_WITH_PARENT, program, ...addresses, ...security, ...behaviour],
    { cwd: tmpdir(), env: {} },
  );
}

function serviceUrls(child: ChildProcessWithoutNullStreams): Promise<{ blobUrl: string; queueUrl: string }> {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer) => {
      output += chunk.toString();
      // The table service comes last, and has read the certificate by then.
      const [blob, queue, table] = output.match(/(?<=listening at )\S+(?=\s)/g) ?? [];
      if (table) resolve({ blobUrl: `${blob}/${ACCOUNT}`, queueUrl: `${queue}/${ACCOUNT}` });
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.once('error', reject);
    child.once('close', () => reject(new Error(`Azurite did not start: ${output.trim()}`)));
  });
}

/** Not through the SDK, so that this process need not trust the certificate yet. */
async function create(url: string, { cert }: Certificate): Promise<void> {
  const headers = { authorization: `Bearer ${sandboxToken}` };
  const sent = request(url, { method: 'PUT', headers, ca: cert, agent: false }).end();
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const body = await text(response);
  if (response.statusCode !== 201) throw new Error(`Azurite could not create ${url}: ${body}`);
}
