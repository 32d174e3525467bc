import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import { messageOf } from '../../shared/faults.ts';
import { sleep } from '../../shared/platform/time/clock.ts';
import { listenOnLoopback, LOOPBACK, readBody, sendJson } from './loopback.ts';
import { createEventLog } from './mailgun/event-log.ts';
import { parseMail, parseMimeMail, type ReceivedMail } from './mailgun/mail.ts';
import { Refusal } from './mailgun/refusal.ts';

export { toEml } from './mailgun/eml.ts';
export type { ReceivedMail };

export interface MailgunRequest {
  kind: 'send' | 'logs' | 'domain';
  mail?: ReceivedMail;
}

export interface Interference {
  /** Whether a mail is taken, whatever its sender is told. */
  accept: boolean;
  /** A status, a reset connection, no answer at all, or a 200 whose body is cut short. */
  answer: number | 'reset' | 'hang' | 'truncate';
  /** What a refusal says, in place of its status text. */
  message?: string;
}

export interface Mailgun {
  readonly url: string;
  /** Every accepted mail, duplicates included. Mail in test mode shows only in the logs. */
  readonly received: ReceivedMail[];
  /** A sending key can do nothing but send. */
  keys: Map<string, 'account' | 'sending'>;
  /** The wait between acting on a request and answering it. */
  latencyMs: number;
  /** How old an event must be, by `now`, to show in the logs. */
  logLagMs: number;
  domainState: 'active' | 'unverified' | 'disabled';
  /** Mail to these addresses is accepted, and then fails for good. */
  bouncing: Set<string>;
  onMail?: (mail: ReceivedMail) => void;
  /** Asked about each request that would otherwise succeed. */
  interfere?: (request: MailgunRequest) => Interference | undefined;
  close: () => Promise<void>;
}

const UNDISTURBED: Interference = { accept: true, answer: 200 };

export async function startMailgun({ domain, now }: { domain: string; now: () => number }): Promise<Mailgun> {
  const log = createEventLog(domain);

  /** The body of a successful answer, and what the request was. */
  async function evaluate(
    request: IncomingMessage,
    body: Buffer,
  ): Promise<MailgunRequest & { result: object }> {
    const { kind, named = domain } = route(request);
    const role = mailgun.keys.get(keyOf(request));
    if (!role || (role === 'sending' && kind !== 'send')) throw new Refusal(401, 'Forbidden');
    if (named.toLowerCase() !== domain.toLowerCase()) throw new Refusal(404, 'Domain not found');

    if (kind === 'logs') return { kind, result: log.list(body.toString(), now(), mailgun.logLagMs) };
    if (kind === 'domain') return { kind, result: describeDomain(domain, mailgun.domainState) };
    if (mailgun.domainState !== 'active') {
      throw new Refusal(403, `Domain ${domain} is not allowed to send: it is ${mailgun.domainState}`);
    }
    const parse = request.url?.endsWith('.mime') ? parseMimeMail : parseMail;
    const mail = await parse(body, request.headers['content-type'] ?? '', domain, now());
    return { kind, mail, result: { id: `<${mail.messageId}>`, message: 'Queued. Thank you.' } };
  }

  function take(mail: ReceivedMail) {
    log.record(mail, () => 'accepted');
    if (/^(yes|true)$/i.test(mail.fields['o:testmode'] ?? '')) return;
    log.record(mail, (recipient) => (mailgun.bouncing.has(recipient) ? 'failed' : 'delivered'));
    mailgun.received.push(mail);
    mailgun.onMail?.(mail);
  }

  async function act(request: IncomingMessage, body: Buffer): Promise<[Interference['answer'], object]> {
    try {
      const { result, ...asked } = await evaluate(request, body);
      const { accept, answer, message } = mailgun.interfere?.(asked) ?? UNDISTURBED;
      if (asked.mail && accept) take(asked.mail);
      const succeeded = answer === 200 || answer === 'truncate';
      return [answer, succeeded ? result : { message: message ?? STATUS_CODES[answer] }];
    } catch (error) {
      return [error instanceof Refusal ? error.status : 500, { message: messageOf(error) }];
    }
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const received = await readBody(request);
    const receivedAt = performance.now();
    const [answer, body] = await act(request, received);
    // Reading the mail is part of the latency, or the stand-in would be slower than it is said to be.
    await sleep(receivedAt + mailgun.latencyMs - performance.now());
    respond(response, answer, body);
  }

  // No keep-alive timeout: one that fired as a send began would be a fault nobody asked for.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    serve(request, response).catch(() => response.destroy());
  });
  const { port, close } = await listenOnLoopback(server);
  const mailgun: Mailgun = {
    url: `http://${LOOPBACK}:${port}`,
    received: [],
    keys: new Map(),
    latencyMs: 0,
    logLagMs: 0,
    domainState: 'active',
    bouncing: new Set(),
    close,
  };
  return mailgun;
}

const ROUTES = [
  ['send', /^POST \/v3\/([^/]+)\/messages(?:\.mime)?$/],
  ['logs', /^POST \/v1\/analytics\/logs$/],
  ['domain', /^GET \/v4\/domains\/([^/?]+)(?:\?|$)/],
] as const;

function route({ method, url }: IncomingMessage): { kind: MailgunRequest['kind']; named?: string } {
  for (const [kind, pattern] of ROUTES) {
    const match = pattern.exec(`${method} ${url}`);
    if (match) return { kind, named: match[1] };
  }
  throw new Refusal(404, 'Not Found');
}

function keyOf({ headers: { authorization = '' } }: IncomingMessage): string {
  const credentials = Buffer.from(authorization.replace('Basic ', ''), 'base64').toString();
  return /^api:(.*)/.exec(credentials)?.[1] ?? '';
}

function describeDomain(name: string, state: Mailgun['domainState']): object {
  const created = new Date(0).toUTCString();
  return {
    domain: { name, state, is_disabled: state === 'disabled', type: 'custom', created_at: created },
    receiving_dns_records: [],
    sending_dns_records: [],
  };
}

function respond(response: ServerResponse, answer: Interference['answer'], body: object): void {
  if (typeof answer === 'number') sendJson(response, answer, body);
  else if (answer === 'reset') response.socket?.resetAndDestroy();
  else if (answer === 'truncate') {
    const json = Buffer.from(JSON.stringify(body));
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': json.length });
    response.write(json.subarray(0, json.length >> 1), () => response.destroy());
  }
}
