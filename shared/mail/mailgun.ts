import FormData from 'form-data';
import MailgunSdk from 'mailgun.js';
import type { SendMailOptions } from 'nodemailer';
import { z } from 'zod';
import { Released } from '../engine/model.ts';
import { Fault, type FaultKind, messageOf } from '../faults.ts';
import { type Message, say } from '../messages/message.ts';
import { type Addressees, everyone } from '../platform/addresses/recipients.ts';
import {
  describeSecret,
  RefusedCredential,
  type Secrets,
  type SecretSource,
} from '../platform/secrets/secrets.ts';
import type { Telemetry } from '../platform/telemetry/telemetry.ts';
import { type Clock, DAY, MINUTE, SECOND } from '../platform/time/clock.ts';
import { withDeadline } from '../platform/time/deadline.ts';
import type { Settings } from '../settings/settings.ts';
import { type Attachment, detachPictures, pictureParts } from './pictures.ts';

export interface MailContent {
  subject: string;
  text: string;
  html?: string | undefined;
  attachments?: Attachment[];
  replyTo?: string[];
}

interface LogQuery {
  since: number;
  events?: ('accepted' | 'delivered' | 'failed')[];
  messageId?: string;
}

export interface LogEntry {
  id: string;
  event: string;
  at: number;
  messageId: string;
  recipient: string;
  /** A failure after which Mailgun will not try again. */
  bounced: boolean;
  detail: string;
}

/** Mailgun may or may not have acted on the request. */
export class UnknownOutcome extends Fault {
  constructor(reason: Message) {
    super('passing', reason);
  }
}

/** Mailgun answered 400. */
class BadRequest extends Fault {}

type Client = ReturnType<MailgunSdk['client']>;

const LOG_PAGE = 100;
/** How many days of logs a plan may keep. */
const RETENTIONS = [30, 15, 7, 5, 3, 1];
/** An empty group: a To header that names no mailbox. */
const UNDISCLOSED = 'Undisclosed recipients:;';
const apiError = z.object({ status: z.number(), message: z.string(), details: z.string().catch('') });

/** Failures before a single byte of the request can have left. */
const neverConnected = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)$|CERT|^UNABLE_TO_/;
/** A 400 that is about the account or the sender, and may meet any mail. */
const aboutTheAccount =
  /not allowed to send|sandbox subdomains|free accounts|activate your|\bfrom'? parameter/i;

export type Mailgun = ReturnType<typeof createMailgun>;

/** Mailgun's API. Every failure is a `Fault` whose kind says who seems to blame. */
export function createMailgun(
  settings: Settings['MailGun'],
  secrets: Secrets,
  clock: Clock,
  telemetry: Telemetry,
) {
  const { Url, Domain, Sender, TimeoutSeconds, ApiKey, ApiKeySecret, LogKeySecret } = settings;
  const sendKey: SecretSource = ApiKey
    ? { value: ApiKey, setting: 'MailGun__ApiKey' }
    : { name: ApiKeySecret };
  const logKey: SecretSource = LogKeySecret ? { name: LogKeySecret } : sendKey;
  const clients = new Map<string, Client>();

  async function readPages(
    { since, events = ['accepted', 'delivered', 'failed'], messageId }: LogQuery,
    now: number,
  ): Promise<LogEntry[]> {
    // Left out, the end would be sent as an empty string. The format has whole seconds.
    const period = { start: new Date(since), end: new Date(Math.ceil(now / SECOND) * SECOND) };
    const conditions = Object.entries({ domain: Domain, message_id: messageId });
    const AND = conditions.flatMap(([attribute, value]) =>
      value ? { attribute, comparator: '=', values: [{ label: value, value }] } : [],
    );
    const entries: LogEntry[] = [];
    for (let token: string | undefined; ;) {
      const pagination = { sort: 'timestamp:asc', limit: LOG_PAGE, token };
      const page = await call('read logs', logKey, (client) =>
        client.logs.list({ ...period, events, filter: { AND }, pagination }),
      );
      for (const item of page.items) {
        entries.push({
          id: item.id,
          event: item.event,
          at: item['@timestamp'].getTime(),
          messageId: item.message?.headers?.['message-id']?.replace(/^<|>$/g, '') ?? '',
          recipient: item.recipient ?? '',
          bounced: item.event === 'failed' && item.severity === 'permanent',
          detail:
            item['delivery-status']?.message || item['delivery-status']?.description || item.reason || '',
        });
      }
      // A short page is not promised to be the last.
      const { next } = page.pagination;
      if (!next || next === token || page.items.length === 0) break;
      token = next;
    }
    return entries.filter((entry) => !messageId || entry.messageId === messageId);
  }

  function call<T>(name: string, source: SecretSource, request: (client: Client) => Promise<T>): Promise<T> {
    const timeout = TimeoutSeconds * SECOND;
    const late = () => new UnknownOutcome(say('mailgun.timeout', { seconds: TimeoutSeconds }));
    return secrets.use(source, (key) => {
      const client =
        clients.get(key) ?? new MailgunSdk(FormData).client({ username: 'api', key, url: Url, timeout });
      clients.set(key, client);
      return telemetry.dependency({ type: 'Mailgun', target: Url, name }, async () => {
        try {
          // The library's own timeout starts again with every byte that arrives.
          return await withDeadline(timeout + SECOND, late, () => request(client));
        } catch (error) {
          throw error instanceof Fault || error instanceof Released ? error : classify(error, source);
        }
      });
    });
  }

  return {
    sendKey,
    logKey,

    headersFor({ to, cc, bcc }: Addressees): Addressees {
      return { to: to.length === 0 && cc.length + bcc.length > 0 ? [UNDISCLOSED] : to, cc, bcc };
    },

    /** `lastCheck` runs just before the request leaves, and may throw to stop it. */
    async send(
      messageId: string,
      addressees: Addressees,
      content: MailContent,
      lastCheck: () => void,
    ): Promise<void> {
      const { to, cc, bcc } = addressees;
      const { text, attachments = [], replyTo = [] } = content;
      const { html, pictures } = detachPictures(content.html ?? '');
      const common = { from: Sender, subject: headerText(content.subject), text, ...(html && { html }) };
      // Mailgun delivers to its To field. With copies alone, we send a whole MIME message, whose headers may differ.
      const fields =
        to.length === 0
          ? {
              to: everyone(addressees),
              message: await toMime({
                ...common,
                to: UNDISCLOSED,
                cc,
                replyTo,
                messageId: `<${messageId}>`,
                headers: { 'Auto-Submitted': 'auto-generated' },
                attachments: [
                  ...attachments.map(({ data, ...file }) => ({ ...file, content: data })),
                  ...pictureParts(pictures),
                ],
              }),
            }
          : {
              ...common,
              to,
              ...(cc.length > 0 && { cc }),
              ...(bcc.length > 0 && { bcc }),
              ...(attachments.length > 0 && { attachment: attachments }),
              ...(pictures.length > 0 && { inline: pictures }),
              ...(replyTo.length > 0 && { 'h:Reply-To': replyTo.join(', ') }),
              'h:Message-Id': `<${messageId}>`,
              'h:Auto-Submitted': 'auto-generated',
            };
      const { id } = await call('send', sendKey, (client) => {
        lastCheck();
        // Tracking would rewrite links and put a pixel in business mail.
        return client.messages.create(Domain, { ...fields, 'o:tracking': 'no' });
      });
      if (!id) throw new UnknownOutcome(say('mailgun.no-id'));
    },

    /** The plainest of mails, in test mode: Mailgun takes it or refuses it like any other, and delivers nothing. */
    async sendTest(to: string): Promise<void> {
      const text = 'TsERP Scheduler checks that Mailgun takes mail';
      await call('send a test', sendKey, (client) =>
        client.messages.create(Domain, { from: Sender, to, subject: text, text, 'o:testmode': 'yes' }),
      );
    },

    async readLog(query: LogQuery): Promise<LogEntry[]> {
      return (await this.searchLog(query)).entries;
    },

    /** Mailgun refuses a start that the plan no longer keeps, so the `since` of the answer may be later than was asked. */
    async searchLog(query: LogQuery): Promise<{ entries: LogEntry[]; since: number }> {
      const now = clock.now();
      const laterStarts = RETENTIONS.map((days) => now - days * DAY + 5 * MINUTE);
      for (let { since } = query; ;) {
        try {
          return { entries: await readPages({ ...query, since }, now), since };
        } catch (error) {
          const later = laterStarts.find((start) => start > since);
          if (!(error instanceof BadRequest) || later === undefined) throw error;
          since = later;
        }
      }
    },

    /** `active`, `unverified` or `disabled`. */
    async domainState(): Promise<string> {
      const { state } = await call('read domain', logKey, (client) => client.domains.get(Domain));
      return state;
    },
  };
}

function classify(error: unknown, key: SecretSource): Fault {
  const parsed = apiError.safeParse(error);
  if (!parsed.success) return new UnknownOutcome(say('mailgun.unreadable', { text: messageOf(error) }));
  const { status, message, details } = parsed.data;
  const answer = say('mailgun.answered', { status, text: details || message });
  const refusal = (kind: FaultKind) => new Fault(kind, answer);

  // mailgun.js reports a timeout or a reset as status 400 too; only the status text tells them apart.
  if (status === 400 && !/^(bad request|ERR_BAD_REQUEST)$/i.test(message)) {
    return neverConnected.test(message)
      ? new Fault('channel', say('mailgun.unreachable', { text: message }))
      : new UnknownOutcome(say('mailgun.connection-failed', { text: message }));
  }
  if (status === 400) return new BadRequest(aboutTheAccount.test(details) ? 'channel' : 'item', answer);
  if (status === 401)
    return new RefusedCredential(say('mailgun.key-refused', { secret: describeSecret(key) }));
  if (status === 413) return refusal('item');
  if (status === 429) return refusal('passing');
  if (status > 400 && status < 500 && status !== 408) return refusal('channel');
  return new UnknownOutcome(status < 400 ? say('mailgun.cut-short') : answer);
}

async function toMime(mail: SendMailOptions): Promise<Buffer> {
  const { default: MailComposer } = await import('nodemailer/lib/mail-composer');
  return new MailComposer({ ...mail, newline: 'windows' }).compile().build();
}

/** One line, in which a mail reader will decode nothing. */
function headerText(text: string): string {
  const line = text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim();
  const characters = Array.from(line.slice(0, 1000).replace(/=\?(?=[\w*-]+\?[bq]\?)/gi, '=\u200b?'));
  return characters.length > 250 ? `${characters.slice(0, 249).join('')}…` : characters.join('');
}
