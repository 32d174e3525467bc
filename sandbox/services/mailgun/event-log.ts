import { z } from 'zod';
import { DAY } from '../../../shared/platform/time/clock.ts';
import { type ReceivedMail, recipientsOf } from './mail.ts';
import { Refusal } from './refusal.ts';

interface Entry {
  /** Its place in the log, which is also the token of the page that it starts. */
  position: number;
  event: 'accepted' | 'delivered' | 'failed';
  recipient: string;
  mail: ReceivedMail;
}

const MAX_PAGE = 100;
/** How far back the plan keeps logs. */
const RETENTION = DAY;

/** The specification has no empty date, which mailgun.js sends for one that was left out. */
const rfc2822Date = z
  .string()
  .regex(/^(\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d ([+-]\d{4}|GMT|UTC))$/, 'must be in RFC 2822 format')
  .transform((text) => Date.parse(text))
  .optional();

const predicate = z.object({
  attribute: z.enum(['domain', 'message_id', 'recipient', 'severity']),
  comparator: z.enum(['=', '!=']),
  values: z.array(z.object({ label: z.string(), value: z.string() })),
});

const querySchema = z.object({
  start: rfc2822Date,
  end: rfc2822Date,
  events: z.array(z.string()).optional(),
  filter: z.object({ AND: z.array(predicate) }).default({ AND: [] }),
  pagination: z
    .object({
      sort: z.enum(['timestamp:asc', 'timestamp:desc']).default('timestamp:desc'),
      token: z.string().regex(/^\d*$/).optional(),
      limit: z.int().min(1).max(MAX_PAGE).default(MAX_PAGE),
    })
    .prefault({}),
});

const DETAILS = {
  accepted: { 'log-level': 'info' },
  delivered: { 'log-level': 'info', 'delivery-status': { code: 250, message: 'OK', 'attempt-no': 1 } },
  failed: {
    'log-level': 'error',
    severity: 'permanent',
    reason: 'bounce',
    'delivery-status': {
      code: 550,
      message: '5.1.1 No such mailbox',
      'bounce-type': 'hard',
      'attempt-no': 1,
    },
  },
};

/** What `POST /v1/analytics/logs` reads: one event for each recipient and step. */
export function createEventLog(domain: string) {
  const entries: Entry[] = [];

  function record(mail: ReceivedMail, eventFor: (recipient: string) => Entry['event']): void {
    for (const recipient of recipientsOf(mail)) {
      entries.push({ position: entries.length, event: eventFor(recipient), recipient, mail });
    }
  }

  function list(json: string, now: number, lagMs: number): object {
    const query = querySchema.safeParse(JSON.parse(json));
    if (!query.success) throw new Refusal(400, z.prettifyError(query.error));
    const { start = now - DAY, end = now, events, filter, pagination } = query.data;
    if (start < now - RETENTION) throw new Refusal(400, 'The start is before the retention period');

    const latest = Math.min(end, now - lagMs);
    const found = entries.filter(
      (entry) =>
        entry.mail.receivedAt >= start &&
        entry.mail.receivedAt <= latest &&
        (!events?.length || events.includes(entry.event)) &&
        filter.AND.every((condition) => meets(entry, condition)),
    );
    const direction = pagination.sort === 'timestamp:asc' ? 1 : -1;
    if (direction < 0) found.reverse();
    const { token, limit } = pagination;
    const rest = token ? found.filter(({ position }) => (position - Number(token)) * direction >= 0) : found;

    return {
      start: new Date(start).toUTCString(),
      end: new Date(end).toUTCString(),
      items: rest.slice(0, limit).map(describe),
      pagination: { next: rest[limit]?.position.toString(), total: found.length },
      aggregates: {},
    };
  }

  function meets(entry: Entry, { attribute, comparator, values }: z.infer<typeof predicate>): boolean {
    const actual = {
      domain: domain,
      message_id: entry.mail.messageId,
      recipient: entry.recipient,
      severity: entry.event === 'failed' ? DETAILS.failed.severity : undefined,
    }[attribute];
    return values.some(({ value }) => value === actual) === (comparator === '=');
  }

  function describe({ position, event, recipient, mail }: Entry): object {
    const { messageId, from, subject, fields } = mail;
    return {
      id: `event-${position}`,
      event,
      '@timestamp': new Date(mail.receivedAt).toISOString(),
      domain: { name: domain },
      recipient,
      message: { headers: { 'message-id': messageId, from, to: fields.to, subject } },
      ...DETAILS[event],
    };
  }

  return { record, list };
}
