import type { MailChart } from '../../documents/charts/mail-charts.ts';
import { asSentence, withAside } from '../../documents/display.ts';
import type { ReportFormat } from '../../documents/formats/all.ts';
import type { RenderedReport } from '../../documents/render/job.ts';
import type { Heading, Kpi } from '../../documents/snapshot.ts';
import { html } from '../../html.ts';
import { colors, type Fact, factsHtml, factsText, mailHtml, mailText, noticeHtml } from '../../mail/page.ts';
import { type Language, type Message, say, type Words, wordsIn } from '../../messages/message.ts';
import { pngAddress } from '../../platform/logo.ts';
import { chunks, clip, displayName } from '../../platform/text.ts';
import type { MailPart } from '../split/distribution.ts';

interface ReportMailContent extends Pick<RenderedReport, 'kpis' | 'sections'> {
  heading: Heading;
  charts?: RenderedReport['charts'];
  /** The mail then shows no figures. */
  encrypted?: boolean;
  files: { name: string; format: ReportFormat }[];
  /** Where the newest mobile page is published. */
  address: string | undefined;
  ending?: MailPart | undefined;
}

const MAX_KPIS = 8;
const MAX_EMPTY_NAMED = 8;
/** In em. The files have these texts whole. */
const MAX_TITLE_WIDTH = 100;
const MAX_LABEL_WIDTH = 30;
/** In characters: the figures that fit across a phone, beside their names. */
const ROW_LENGTH = 33;

const tones = { good: '#1b7044', bad: colors.alarm, flat: colors.muted };

export function reportMail(content: ReportMailContent) {
  const { heading, kpis, sections, charts = [], encrypted, files, address, ending } = content;
  const { language } = heading;
  const words = wordsIn(language);
  const facts: Fact[] = [
    [words('report.period'), heading.period],
    [words('report.as-of'), heading.generatedAt],
  ];
  if (heading.conditions) facts.splice(1, 0, [words('report.conditions'), heading.conditions]);
  const notice = encrypted ? say('password.in-mail') : emptyNotice(sections);
  const moreKpis = encrypted ? 0 : kpis.length - MAX_KPIS;
  return mailOf(heading, `${heading.company}｜${words('report.kicker')}`, [
    { text: factsText(facts, language), html: factsHtml(facts) },
    notice && noticePart(notice, language),
    !encrypted && kpis.length > 0 && kpisPart(kpis.slice(0, MAX_KPIS), language),
    moreKpis > 0 && remarkPart(say('report.more-kpis', { count: moreKpis }), language),
    ...charts.map((chart) => chartPart(chart, language)),
    filesPart(files, language),
    files.some(({ format }) => format === 'HTMLMOBILE') && remarkPart(say('report.open-on-phone'), language),
    address ? linkPart(address, words) : undefined,
    ending,
  ]);
}

/** For `收件人`, when copies have gone and the whole could not be made. */
export function listOnlyMail(heading: Heading, list: MailPart) {
  return mailOf(heading, heading.company, [noticePart(say('split.list-only'), heading.language), list]);
}

function mailOf(
  { title, period, language }: Heading,
  kicker: string,
  body: (MailPart | false | undefined)[],
) {
  const page = { language, kicker, title: clip(displayName(title), MAX_TITLE_WIDTH) };
  const parts = body.filter((part) => typeof part === 'object');
  const paragraphs = parts.map(({ text }) => text);
  return {
    subject: wordsIn(language)('report.subject', { title: page.title, period }),
    text: mailText(page, paragraphs),
    html: mailHtml({ ...page, body: parts.map((part) => part.html) }),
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

function noticePart(notice: Message, language: Language): MailPart {
  const text = asSentence(notice, language);
  return { text, html: noticeHtml(text) };
}

function remarkPart(remark: Message, language: Language): MailPart {
  const text = asSentence(remark, language);
  return { text, html: html`<p style="margin:8px 0 0;font-size:14px;color:${colors.muted}">${text}</p>` };
}

function filesPart(files: ReportMailContent['files'], language: Language): MailPart {
  const label = wordsIn(language)('report.files');
  const names = files.map(({ name, format }) =>
    withAside(name, format === 'HTMLMOBILE' && say('report.mobile'), language),
  );
  return {
    text: [label, ...names.map((name) => `・${name}`)].join('\n'),
    html: html`<h2 style="margin:20px 0 4px;font-size:15px">${label}</h2>${names.map((name) => html`<div style="padding:1px 0;font-size:14px">${name}</div>`)}`,
  };
}

function linkPart(address: string, words: Words): MailPart {
  const label = words('report.read-online');
  return {
    text: words('mail.fact', { label, value: `\n${address}` }),
    html: html`<p style="margin:12px 0 0;font-size:15px"><a href="${address}" style="color:${colors.accent}">${label}</a></p>`,
  };
}

function kpisPart(kpis: Kpi[], language: Language): MailPart {
  return {
    text: kpis.map((kpi) => kpiText(kpi, language)).join('\n'),
    html: html`<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="border-top:1px solid ${colors.rule}">${kpis.map(kpiRow)}</table>`,
  };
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

function swatch(colour: string | undefined) {
  return colour && html`<span style="color:${colour}">■</span>&nbsp;`;
}

function chartPart(chart: MailChart, language: Language): MailPart {
  const { title, caption, width, columns, rows, leftOut } = chart;
  const more = leftOut > 0 ? [asSentence(say('report.more-points', { count: leftOut }), language)] : [];
  const notes = [...chart.notes, ...more];
  const cell = `padding:4px 0 4px 8px;border-bottom:1px solid ${colors.rule}`;
  const longest = Math.max(6, ...rows.flatMap(({ values }) => values.map(({ length }) => length)));
  const groups = chunks([...columns.entries()], Math.max(1, Math.floor(ROW_LENGTH / longest)));
  const tables = groups.map(
    (group) =>
      html`<table width="100%" cellpadding="0" cellspacing="0" style="margin:6px 0 0;font-size:13px;line-height:1.4">
<tr><td style="${cell}"></td>${group.map(([, { label, colour }]) => html`<th align="right" style="${cell};font-weight:400;color:${colors.muted};word-break:break-word">${swatch(colour)}${label}</th>`)}</tr>
${rows.map(({ name, colour, values }) => html`<tr><td style="${cell};padding-left:0;word-break:break-word">${swatch(colour)}${name}</td>${group.map(([at]) => html`<td align="right" style="${cell};white-space:nowrap">${values[at]}</td>`)}</tr>\n`)}</table>`,
  );
  const markup = html`<h2 style="margin:22px 0 6px;font-size:15px">${title} <span style="font-size:13px;font-weight:400;color:${colors.muted}">${caption}</span></h2>
<div align="center"><img src="${pngAddress(chart)}" alt="${title}" width="${width}" style="display:block;max-width:100%;height:auto;border-radius:4px"></div>
${tables}${notes.map((note) => html`<p style="margin:6px 0 0;font-size:13px;color:${colors.muted}">${note}</p>`)}`;
  const lines = rows.map(({ name, values }) => {
    const value = columns.map(({ label }, at) => `${label} ${values[at]}`).join('｜');
    return `・${wordsIn(language)('mail.fact', { label: name, value })}`;
  });
  return { html: markup, text: [`■ ${withAside(title, caption, language)}`, ...lines, ...notes].join('\n') };
}
