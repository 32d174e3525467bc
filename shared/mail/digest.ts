import { laneLabel } from '../engine/model.ts';
import type { Notice } from '../engine/store.ts';
import type { News } from '../engine/watch/news.ts';
import type { Digest } from '../engine/watch/state.ts';
import { html } from '../html.ts';
import { type Language, type Message, render, say, sentences } from '../messages/message.ts';
import { MINUTE } from '../platform/time/clock.ts';
import { showWallTime } from '../platform/time/wall-time.ts';
import { colors, mailHtml, mailText } from './page.ts';

interface Section {
  heading: Message;
  entries: { title: Message; detail: Message | undefined }[];
  footnote?: Message | undefined;
}

const NOTICES_SHOWN = 30;
const namedStates = ['failed', 'bounced', 'missed', 'schedule'] as const;

function describe({ lane, pkid, state, subject, scheduled_at, reason }: Notice) {
  const title = say('digest.item', {
    state: say(`digest.${namedStates.find((named) => named === state) ?? 'remark'}`),
    lane: laneLabel(lane),
    pkid,
    subject,
    time: showWallTime(scheduled_at),
  });
  return { title, detail: reason };
}

/** The administrators' one mail about all that a tick found; undefined if there is nothing to tell. */
export function digestMail(
  { began, ended, notices }: News,
  now: number,
  language: Language,
): Digest['content'] | undefined {
  const items = notices.reduce((sum, group) => sum + group.notices.length, 0);
  const summary = [
    began.length > 0 && say('digest.problem-count', { count: began.length }),
    items > 0 && say('digest.item-count', { count: items }),
    ended.length > 0 && say('digest.recovery-count', { count: ended.length }),
  ].filter((part) => part !== false);
  if (summary.length === 0) return undefined;

  const sections: Section[] = [
    {
      heading: say('digest.problems'),
      entries: began.map(({ title, reason }) => ({ title, detail: reason })),
      footnote: say('digest.problems-note'),
    },
    ...notices.map(({ company, notices: all }) => ({
      heading: say('digest.items', { company: company.displayName }),
      entries: all.slice(0, NOTICES_SHOWN).map(describe),
      footnote: sentences(
        all.length > NOTICES_SHOWN && say('digest.unlisted', { count: all.length - NOTICES_SHOWN }),
        say('digest.items-note', { company: company.id }),
      ),
    })),
    {
      heading: say('digest.recovered'),
      entries: ended.map(({ title, since }) => ({
        title,
        detail: say('digest.lasted', { minutes: Math.ceil((now - since) / MINUTE) }),
      })),
    },
  ].filter(({ entries }) => entries.length > 0);

  const show = (message?: Message | Message[]) => render(message ?? '', language);
  const heading = { kicker: show(say('digest.sender')), title: show(summary), language };
  const body = sections.map(({ heading, entries, footnote }) => {
    const lines = entries.map(
      ({ title, detail }) =>
        html`<p style="margin:0;padding:8px 0;border-top:1px solid ${colors.rule};font-size:15px">${show(title)}<br><span style="font-size:14px;color:${colors.muted}">${show(detail)}</span></p>`,
    );
    return html`<h2 style="margin:18px 0 4px;font-size:16px">${show(heading)}</h2>
${lines}
${footnote && html`<p style="margin:4px 0 0;font-size:13px;color:${colors.muted}">${show(footnote)}</p>`}`;
  });
  const paragraphs = sections.map(({ heading, entries, footnote }) =>
    [
      show(say('digest.text-heading', { heading })),
      ...entries.map(({ title, detail }) => `- ${show(title)}\n  ${show(detail)}`),
      show(footnote),
    ]
      .join('\n')
      .trim(),
  );
  return {
    subject: show(say('digest.subject', { summary })),
    text: mailText(heading, paragraphs),
    html: mailHtml({ ...heading, body, accent: began.length + items > 0 ? colors.alarm : colors.accent }),
  };
}
