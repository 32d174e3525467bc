import { randomBytes } from 'node:crypto';
import { createServer } from 'node:https';
import type { Certificate } from './certificate.ts';
import { sandboxToken } from './credential.ts';
import { listenOnLoopback, LOOPBACK, sendJson } from './loopback.ts';

const CHALLENGE =
  'Bearer authorization="https://login.microsoftonline.com/sandbox", resource="https://vault.azure.net"';

export async function startKeyVault({ certificate }: { certificate: Certificate }) {
  // By lower-case name: the vault ignores case.
  const secrets = new Map<string, object>();

  const server = createServer(certificate, (request, response) => {
    const refuse = (status: number, code: string, message: string) =>
      sendJson(response, status, { error: { code, message } });

    if (vault.down) return refuse(503, 'ServiceUnavailable', 'The vault is unavailable.');
    if (request.headers.authorization !== `Bearer ${sandboxToken}`) {
      response.setHeader('www-authenticate', CHALLENGE);
      return refuse(401, 'Unauthorized', 'The request has no valid bearer token.');
    }
    const name = /^\/secrets\/([a-z\d-]{1,127})\/?\?/i.exec(request.url ?? '')?.[1];
    if (request.method !== 'GET' || !name) {
      return refuse(400, 'BadParameter', 'Expected a read of a secret named in letters, digits and dashes.');
    }
    vault.reads++;
    const secret = secrets.get(name.toLowerCase());
    if (!secret) return refuse(404, 'SecretNotFound', `The secret ${name} was not found in this key vault.`);
    sendJson(response, 200, secret);
  });

  const { port, close } = await listenOnLoopback(server);
  const vault = {
    url: `https://${LOOPBACK}:${port}`,
    /** While true, every request gets 503. */
    down: false,
    /** Authorised requests for a secret, whether or not it exists. */
    reads: 0,
    /** As in the real vault, an expired secret can still be read. */
    set(name: string, value: string, { expiresOn }: { expiresOn?: Date } = {}) {
      secrets.set(name.toLowerCase(), {
        id: `${vault.url}/secrets/${name}/${randomBytes(16).toString('hex')}`,
        value,
        attributes: { enabled: true, exp: expiresOn && Math.floor(expiresOn.getTime() / 1000) },
      });
    },
    remove: (name: string) => void secrets.delete(name.toLowerCase()),
    close,
  };
  return vault;
}
