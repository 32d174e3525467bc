import { html } from '../html.ts';
import type { MailContent } from '../mail/mailgun.ts';
import {
  colors,
  type Fact,
  factsHtml,
  factsText,
  mailHtml,
  mailText,
  multiline,
  noticeHtml,
} from '../mail/page.ts';
import { fitsUnclipped } from '../mail/size.ts';
import { type Language, render, wordsIn } from '../messages/message.ts';
import { clip } from '../platform/text.ts';
import type { WallTime } from '../platform/time/wall-time.ts';
import { withWeekday } from './days.ts';

interface Notification {
  companyName: string;
  language: Language;
  pkid: number;
  subject: string;
  body: string;
  notifyAt: WallTime;
  plannedAt: WallTime | undefined;
}

/** In em. */
const MAX_TITLE_WIDTH = 200;
/** No longer text fits a mail. */
const MAX_SHOWN_LENGTH = 45_000;

/** A text too long for a mail is shown from its start, and attached whole. */
export function notificationMail(notification: Notification): MailContent {
  const { companyName, language, pkid, subject, body, notifyAt, plannedAt } = notification;
  const words = wordsIn(language);
  const show = (time: WallTime) => render(withWeekday(time), language);
  const title = subject.trim() || words('notification.no-subject');
  const heading = {
    kicker: words('notification.kicker', { company: companyName }),
    title: clip(title, MAX_TITLE_WIDTH),
    language,
  };
  const text = body.trimEnd();
  const facts: Fact[] = [
    [words('notification.notify-at'), show(notifyAt)],
    [words('notification.event'), String(pkid)],
  ];
  // An ERP stores a date alone as its midnight.
  if (plannedAt) facts.unshift([words('notification.planned-at'), show(plannedAt).replace(/ ?00:00$/, '')]);
  const compose = (shown: string, notice: string) => ({
    subject: words('notification.subject', { title: heading.title }),
    text: mailText(heading, [factsText(facts, language), notice, shown]),
    html: mailHtml({
      ...heading,
      body: [
        factsHtml(facts),
        noticeHtml(notice),
        shown &&
          html`<p style="margin:0;padding-top:14px;border-top:1px solid ${colors.rule}">${multiline(shown)}</p>`,
      ],
    }),
  });

  if (heading.title === title && text.length <= MAX_SHOWN_LENGTH) {
    const whole = compose(text, '');
    if (fitsUnclipped(whole)) return whole;
  }
  // The byte order mark keeps Windows from reading the file as Big5.
  const data = Buffer.from(`\uFEFF${title}\r\n\r\n${text}`);
  const file = words('notification.file');
  const attachments = [{ filename: file, contentType: 'text/plain; charset=utf-8', data }];
  for (let length = MAX_SHOWN_LENGTH; ; length = Math.floor(length * 0.8)) {
    const mail = compose(opening(text, length), words('notification.shortened', { file }));
    if (length === 0 || fitsUnclipped(mail)) return { ...mail, attachments };
  }
}

/** At most `length` characters, never ending inside a figure, a word or an address. */
function opening(text: string, length: number): string {
  if (text.length <= length) return text;
  let end = length;
  while (end > 0 && /[!-~\uD800-\uDBFF]/.test(text.charAt(end - 1))) end--;
  return `${text.slice(0, end)}…`;
}
