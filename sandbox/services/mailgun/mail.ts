import { randomUUID } from 'node:crypto';
import parseAddresses from 'nodemailer/lib/addressparser';
import PostalMime from 'postal-mime';
import { parseMultipart, type Part } from './multipart.ts';
import { Refusal } from './refusal.ts';

export interface ReceivedMail {
  /** Without angle brackets, as in Mailgun's logs. */
  messageId: string;
  /** As sent, with any display name. */
  from: string;
  /** Bare addresses. */
  to: string[];
  cc: string[];
  bcc: string[];
  subject: string;
  text: string;
  html: string;
  attachments: { name: string; contentType: string; content: Buffer }[];
  /** The pictures that `html` refers to as `cid:` and their names. */
  inline: ReceivedMail['attachments'];
  receivedAt: number;
  /** Every text field as sent. The values of a repeated one are joined with commas. */
  fields: Record<string, string>;
}

const MAX_RECIPIENTS = 1000;
const MAX_OPTION_BYTES = 16_000;
const MAX_ENCODED_BYTES = 25_000_000;
/** Base64 turns each 57 bytes into a line of 78. */
const ENCODING_GROWTH = 78 / 57;
const ADDRESS = /^[^\s@<>,;]+@[\p{L}\d-]+(\.[\p{L}\d-]+)+$/u;

/** Throws the refusal that Mailgun would answer with. */
export function parseMail(body: Buffer, bodyType: string, domain: string, now: number): ReceivedMail {
  const parts = [...parseMultipart(body, bodyType)];
  const fields = fieldsOf(parts.filter(({ field }) => field !== 'attachment' && field !== 'inline'));
  const files = (wanted: string) =>
    parts.flatMap(({ field, fileName: name, contentType = 'application/octet-stream', content }) =>
      field === wanted && name ? { name, contentType, content } : [],
    );

  const { from = '', subject = '', text = '', html = '' } = fields;
  const givenId = Object.entries(fields).find(([name]) => name.toLowerCase() === 'h:message-id')?.[1];
  const mail: ReceivedMail = {
    messageId: /^<?([^\s<>]+@[^\s<>]+)>?$/.exec(givenId ?? '')?.[1] ?? `${randomUUID()}@${domain}`,
    from,
    to: addresses(fields, 'to'),
    cc: addresses(fields, 'cc'),
    bcc: addresses(fields, 'bcc'),
    subject,
    text,
    html,
    attachments: files('attachment'),
    inline: files('inline'),
    receivedAt: now,
    fields,
  };
  check(mail, mail.to);
  return mail;
}

/** A finished message goes to the `to` field alone, whatever its headers say. */
export async function parseMimeMail(
  body: Buffer,
  bodyType: string,
  domain: string,
  now: number,
): Promise<ReceivedMail> {
  const parts = [...parseMultipart(body, bodyType)];
  const file = parts.find(({ field, fileName }) => field === 'message' && fileName);
  if (!file) throw new Refusal(400, "'message' parameter is not a file");
  const given = fieldsOf(parts.filter((part) => part !== file));
  const message = await PostalMime.parse(file.content);
  const header = (name: string) => message.headers.find(({ key }) => key === name)?.value ?? '';
  if (header('bcc')) throw new Refusal(400, 'A Bcc header would reach every recipient');
  const fields = {
    ...given,
    from: header('from'),
    to: header('to'),
    cc: header('cc'),
    ...(header('reply-to') && { 'h:Reply-To': header('reply-to') }),
  };
  const files = (inline: boolean) =>
    message.attachments
      .filter(({ contentId }) => Boolean(contentId) === inline)
      .map(({ filename, mimeType, content }) => ({
        name: filename ?? '',
        contentType: mimeType,
        content: typeof content === 'string' ? Buffer.from(content) : Buffer.from(new Uint8Array(content)),
      }));
  const envelope = addresses(given, 'to');
  const [to, cc] = [addresses(fields, 'to'), addresses(fields, 'cc')];
  const mail: ReceivedMail = {
    messageId: message.messageId?.slice(1, -1) ?? `${randomUUID()}@${domain}`,
    from: fields.from,
    to: envelope.filter((address) => to.includes(address)),
    cc: envelope.filter((address) => cc.includes(address)),
    bcc: envelope.filter((address) => !to.includes(address) && !cc.includes(address)),
    subject: message.subject ?? '',
    text: message.text ?? '',
    html: message.html ?? '',
    attachments: files(false),
    inline: files(true),
    receivedAt: now,
    fields,
  };
  check(mail, envelope);
  return mail;
}

/** The mail's HTML with its pictures in it, for a browser. */
export function pageOf({ html, inline }: ReceivedMail): string {
  return inline.reduce(
    (page, { name, contentType, content }) =>
      page.replaceAll(`"cid:${name}"`, `"data:${contentType};base64,${content.toString('base64')}"`),
    html,
  );
}

export function recipientsOf({ to, cc, bcc }: ReceivedMail): string[] {
  return [...to, ...cc, ...bcc];
}

function fieldsOf(parts: Part[]): ReceivedMail['fields'] {
  const fields: ReceivedMail['fields'] = {};
  for (const { field, content } of parts)
    fields[field] = field in fields ? `${fields[field]}, ${content.toString()}` : content.toString();
  return fields;
}

function addresses(fields: ReceivedMail['fields'], field: string): string[] {
  const found = parseAddresses(fields[field] ?? '', { flatten: true }).map(({ address }) => address ?? '');
  if (found.every((address) => ADDRESS.test(address))) return found;
  throw new Refusal(400, `${field} parameter is not a valid address. please check documentation`);
}

function check(mail: ReceivedMail, to: string[]): void {
  if (addresses(mail.fields, 'from').length === 0) throw new Refusal(400, 'from parameter is missing');
  if (to.length === 0) throw new Refusal(400, 'to parameter is missing');
  if (recipientsOf(mail).length > MAX_RECIPIENTS) {
    throw new Refusal(400, `Too many recipients: the limit is ${MAX_RECIPIENTS}`);
  }
  if (!mail.text && !mail.html) {
    throw new Refusal(400, "Need at least one of 'text' or 'html' parameters specified");
  }
  const options = Object.entries(mail.fields).filter(([name]) => /^[ohvt]:/.test(name));
  if (totalBytes(options.flat()) > MAX_OPTION_BYTES) throw new Refusal(400, 'Send options are too large');
  const files = [...mail.attachments, ...mail.inline].map(({ content }) => content);
  if (totalBytes([mail.text, mail.html, ...files]) * ENCODING_GROWTH > MAX_ENCODED_BYTES) {
    throw new Refusal(413, 'Message size exceeds the limit of 25 MB');
  }
}

function totalBytes(contents: (string | Buffer)[]): number {
  return contents.reduce((total, content) => total + Buffer.byteLength(content), 0);
}
