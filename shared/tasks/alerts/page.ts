import { asSentence, withAside } from '../../documents/display.ts';
import { type Html, html, type HtmlPart } from '../../html.ts';
import { colors, type Fact, factsText, mailHtml, mailText, noticeHtml } from '../../mail/page.ts';
import type { QueuedMail } from '../../mail/queue/queued-mail.ts';
import { type Language, type Message, render, wordsIn } from '../../messages/message.ts';
import { showWallTime } from '../../platform/time/wall-time.ts';
import type { MailPart } from '../split/distribution.ts';
import type { TaskInput } from '../task.ts';

const tones = {
  bad: { color: colors.alarm, background: '#fdeceb' },
  notice: { color: '#8a5300', background: '#fff2d9' },
  plain: { color: '#3d4955', background: '#e9edf2' },
  good: { color: '#1b6e45', background: '#e4f4ea' },
};

export interface Badge {
  text: string;
  tone: keyof typeof tones;
}

/** One row of a list: two cells, which read the same on a phone and on a desktop. */
export interface Line {
  badge?: Badge | undefined;
  title: string;
  details: Fact[];
  figure: string;
  /** Small, under the figure. */
  aside?: string | undefined;
  /** `settled` is struck out, and `left` only greyed. */
  tone?: 'bad' | 'settled' | 'left' | undefined;
}

export interface PageSection {
  heading: string;
  /** What the figures on the right are. */
  figureLabel: string;
  lines: Line[];
  closing?: Message | undefined;
}

export interface AlertPage {
  /** The alert's name, for the subject: 應收逾期. */
  name: string;
  /** The rest of the subject. */
  gist: string;
  title: string;
  tone: Badge['tone'];
  figures: Fact[];
  /** What has happened since the last mail. */
  news?: { text: string; badges: Badge[] } | undefined;
  notices: Message[];
  sections: PageSection[];
  facts: Fact[];
}

const TABLE = html`role="presentation" width="100%" cellpadding="0" cellspacing="0"`;
const SMALL = `font-size:13px;color:${colors.muted}`;

/** In characters. A longer figure is set smaller, so that it fits a phone beside its label. */
const LONG_FIGURE = 16;
const LONGEST_UNBROKEN_FIGURE = 24;

export type AlertMail = Pick<QueuedMail, 'subject' | 'html' | 'text'>;
export type AlertRun = Pick<TaskInput, 'company' | 'pkid' | 'scheduledAt'> & {
  ending?: MailPart | undefined;
};

/** A figure that cannot fit at all breaks only after a comma, which shows that it goes on. */
function figureHtml(figure: string): HtmlPart {
  if (figure.length <= LONG_FIGURE) return figure;
  if (figure.length <= LONGEST_UNBROKEN_FIGURE) return html`<span style="font-size:14px">${figure}</span>`;
  const groups = figure.split(/(?<=,)/).map((group) => html`${group}<wbr>`);
  return html`<span style="font-size:14px;white-space:normal;overflow-wrap:anywhere">${groups}</span>`;
}

export function renderPage({ company, pkid, scheduledAt, ending }: AlertRun, page: AlertPage): AlertMail {
  const { title, figures, news, sections } = page;
  const { language } = company;
  const words = wordsIn(language);
  const notices = page.notices.map((notice) => asSentence(notice, language));
  const heading = {
    kicker: `${company.displayName}｜${words('alert.kicker')}｜${showWallTime(scheduledAt)}`,
    title,
    language,
  };
  const facts: Fact[] = [...page.facts, [words('alert.event'), String(pkid)]];
  const body = html`${figures.length > 0 && figuresHtml(figures)}
${news && html`<p style="margin:0 0 10px;font-size:14px;line-height:1.9">${news.text} <span style="display:inline-block">${news.badges.map(badgeHtml)}</span></p>`}
${noticeHtml(notices.join(''))}
${sections.map((section) => sectionHtml(section, language))}${ending?.html}
<p style="margin:18px 0 0;${SMALL}">${facts.map(([label, value]) => html`${words('mail.fact', { label, value })}<br>`)}</p>`;
  const badges = news?.badges.map(({ text }) => text) ?? [];
  return {
    subject: words('alert.subject', { name: page.name, company: company.displayName, gist: page.gist }),
    html: mailHtml({ ...heading, body, accent: tones[page.tone].color }),
    text: mailText(heading, [
      factsText(figures, language),
      news ? [news.text, render(badges, language)].join(language === 'en' ? ' ' : '') : '',
      ...notices,
      ...sections.map((section) => sectionText(section, language)),
      ending?.text ?? '',
      factsText(facts, language),
    ]),
  };
}

function figuresHtml(figures: Fact[]): Html {
  const rows = figures.map(
    ([label, value]) =>
      html`<tr><td style="padding:2px 10px 2px 0;font-size:14px;color:${colors.muted};word-break:break-word">${label}</td><td align="right" style="font-size:${figures.length > 2 ? 19 : 22}px;font-weight:700;white-space:nowrap">${figureHtml(value)}</td></tr>`,
  );
  return html`<table ${TABLE} style="margin:0 0 12px;background:#f4f6f9"><tr><td style="padding:10px 14px"><table ${TABLE}>${rows}</table></td></tr></table>`;
}

function badgeHtml({ text, tone }: Badge): Html {
  const { color, background } = tones[tone];
  return html`<span style="padding:2px 6px;border-radius:3px;font-size:12px;font-weight:700;white-space:nowrap;color:${color};background:${background}">${text}</span> `;
}

function sectionHtml({ heading, figureLabel, lines, closing }: PageSection, language: Language): Html {
  const head = `padding:0 0 4px;border-bottom:2px solid ${colors.ink}`;
  return html`<table ${TABLE} style="margin:18px 0 0;line-height:1.5">
<tr><td style="${head};font-size:14px;font-weight:700;word-break:break-word">${heading}</td><td align="right" style="${head};${SMALL};white-space:nowrap">${figureLabel}</td></tr>
${lines.map(lineHtml)}</table>
${closing && html`<p style="margin:8px 0 0;${SMALL}">${asSentence(closing, language)}</p>`}`;
}

function lineHtml({ badge, title, details, figure, aside, tone }: Line): Html {
  const color = tone === 'settled' || tone === 'left' ? colors.muted : colors.ink;
  const pairs = details.map(
    ([label, value]) =>
      html`<span style="display:inline-block;margin-right:8px">${label} <span style="color:${color}">${value}</span></span> `,
  );
  const below = `padding:1px 0 9px;border-bottom:1px solid ${colors.rule};${SMALL}`;
  const top = 'font-size:15px;font-weight:700';
  return html`<tr valign="top"><td style="padding:9px 10px 0 0;min-width:6em;${top};color:${color};word-break:break-word">${badge && badgeHtml(badge)}${title}</td><td align="right" style="padding:9px 0 0;${top};white-space:nowrap;color:${tone === 'bad' ? colors.alarm : color}">${tone === 'settled' ? html`<s>${figureHtml(figure)}</s>` : figureHtml(figure)}${aside && html`<div style="${SMALL};font-weight:400">${figureHtml(aside)}</div>`}</td></tr>
<tr><td colspan="2" style="${below};word-break:break-word">${pairs}</td></tr>
`;
}

function sectionText({ heading, figureLabel, lines, closing }: PageSection, language: Language): string {
  const written = lines.map(({ badge, title, details, figure, aside }) => {
    const amount = figure && `　${figureLabel} ${withAside(figure, aside, language)}`;
    const more = details.map((pair) => pair.join(' ')).join('｜');
    return `・${badge ? `［${badge.text}］` : ''}${title}${amount}${more && `\n　${more}`}`;
  });
  return [`■ ${heading}`, ...written, closing && asSentence(closing, language)].filter(Boolean).join('\n');
}
