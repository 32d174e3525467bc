import { asSentence, withAside } from '../../documents/display.ts';
import type { ReportFormat } from '../../documents/formats/all.ts';
import type { RenderedReport } from '../../documents/render/job.ts';
import type { Heading, Kpi } from '../../documents/snapshot.ts';
import { html } from '../../html.ts';
import { colors, type Fact, factsHtml, factsText, mailHtml, mailText, noticeHtml } from '../../mail/page.ts';
import type { QueuedMail } from '../../mail/queue/queued-mail.ts';
import { type Language, type Message, say, wordsIn } from '../../messages/message.ts';
import { clip, displayName } from '../../platform/text.ts';
import type { MailEnding } from '../split/distribution.ts';
import { chartHtml, chartText } from './mail-charts.ts';

interface ReportMailContent extends Pick<RenderedReport, 'kpis' | 'sections'> {
  heading: Heading;
  charts?: RenderedReport['charts'];
  /** The mail then shows no figures. */
  encrypted?: boolean;
  files: { name: string; format: ReportFormat }[];
  /** Where the newest mobile page is published. */
  address: string | undefined;
  ending?: MailEnding | undefined;
}

const MAX_KPIS = 8;
const MAX_EMPTY_NAMED = 8;
/** In em. The files have these texts whole. */
const MAX_TITLE_WIDTH = 100;
const MAX_LABEL_WIDTH = 30;

const tones = { good: '#1b7044', bad: colors.alarm, flat: colors.muted };

export function reportMail(content: ReportMailContent): Pick<QueuedMail, 'subject' | 'html' | 'text'> {
  const { heading, kpis, sections, charts = [], encrypted, files, address, ending } = content;
  const { language } = heading;
  const words = wordsIn(language);
  const filesLabel = words('report.files');
  const addressLabel = words('report.read-online');
  const page = {
    language,
    kicker: `${heading.company}｜${words('report.kicker')}`,
    title: clip(displayName(heading.title), MAX_TITLE_WIDTH),
  };
  const facts: Fact[] = [
    [words('report.period'), heading.period],
    [words('report.as-of'), heading.generatedAt],
  ];
  if (heading.conditions) facts.splice(1, 0, [words('report.conditions'), heading.conditions]);
  const shown = encrypted ? [] : kpis.slice(0, MAX_KPIS);
  const notice = encrypted ? say('password.in-mail') : emptyNotice(sections);
  const noticeText = notice ? asSentence(notice, language) : '';
  const more =
    !encrypted && kpis.length > MAX_KPIS
      ? asSentence(say('report.more-kpis', { count: kpis.length - MAX_KPIS }), language)
      : '';
  const names = files.map(({ name, format }) =>
    withAside(name, format === 'HTMLMOBILE' && say('report.mobile'), language),
  );
  const hint = files.some(({ format }) => format === 'HTMLMOBILE')
    ? asSentence(say('report.open-on-phone'), language)
    : '';
  return {
    subject: words('report.subject', { title: page.title, period: heading.period }),
    text: mailText(page, [
      factsText(facts, language),
      noticeText,
      shown.map((kpi) => kpiText(kpi, language)).join('\n'),
      more,
      ...charts.map((chart) => chartText(chart, language)),
      [filesLabel, ...names.map((name) => `・${name}`)].join('\n'),
      hint,
      address ? words('mail.fact', { label: addressLabel, value: `\n${address}` }) : '',
      ending?.text ?? '',
    ]),
    html: mailHtml({
      ...page,
      body: [
        factsHtml(facts),
        noticeHtml(noticeText),
        shown.length > 0 &&
          html`<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="border-top:1px solid ${colors.rule}">${shown.map(kpiRow)}</table>`,
        remark(more),
        charts.map((chart) => chartHtml(chart, language)),
        html`<h2 style="margin:20px 0 4px;font-size:15px">${filesLabel}</h2>`,
        names.map((name) => html`<div style="padding:1px 0;font-size:14px">${name}</div>`),
        remark(hint),
        address &&
          html`<p style="margin:12px 0 0;font-size:15px"><a href="${address}" style="color:${colors.accent}">${addressLabel}</a></p>`,
        ending?.html,
      ],
    }),
  };
}

/** For `收件人`, when copies have gone and the whole could not be made. */
export function listOnlyMail({ title, company, period, language }: Heading, list: MailEnding) {
  const words = wordsIn(language);
  const page = { language, kicker: company, title: clip(displayName(title), MAX_TITLE_WIDTH) };
  const notice = asSentence(say('split.list-only'), language);
  return {
    subject: words('report.subject', { title: page.title, period }),
    text: mailText(page, [notice, list.text]),
    html: mailHtml({ ...page, body: [noticeHtml(notice), list.html] }),
  };
}

function emptyNotice(sections: RenderedReport['sections']): Message | undefined {
  const empty = sections.filter(({ rowCount }) => rowCount === 0);
  if (empty.length === 0) return undefined;
  if (empty.length === sections.length) return say('report.all-empty');
  const names = empty
    .slice(0, MAX_EMPTY_NAMED)
    .map(({ title }) => say('report.quoted', { title: clip(title, MAX_LABEL_WIDTH) }));
  return empty.length > names.length
    ? say('report.many-empty', { names, count: empty.length })
    : say('report.some-empty', { names });
}

function remark(text: string) {
  return text && html`<p style="margin:8px 0 0;font-size:14px;color:${colors.muted}">${text}</p>`;
}

function kpiText({ label, text, unit, change }: Kpi, language: Language): string {
  const figure = say('mail.fact', { label, value: unit ? `${text} ${unit}` : text });
  return withAside(figure, change && `${change.versus} ${change.text}`, language);
}

function kpiRow({ label, text, unit, change }: Kpi) {
  const cell = `padding:9px 0;border-bottom:1px solid ${colors.rule}`;
  const small = `font-size:13px;color:${colors.muted}`;
  return html`<tr><td style="${cell};font-size:15px;word-break:break-word">${label}</td><td align="right" style="${cell};padding-left:12px;line-height:1.4">
<b style="font-size:${text.length > 18 ? 14 : 19}px">${text}</b>${unit && html` <span style="${small}">${unit}</span>`}
${change && html`<div style="${small}">${change.versus} <span style="color:${tones[change.tone]}">${change.text}</span></div>`}</td></tr>`;
}
