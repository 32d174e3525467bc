import { asSentence, displayCount, rowCount, withAside } from '../../../documents/display.ts';
import { toMessage } from '../../../faults.ts';
import { fitsUnclipped } from '../../../mail/size.ts';
import { type Language, type Message, render, say, sentences } from '../../../messages/message.ts';
import { sum } from '../../../platform/text.ts';
import { showWallTime, type WallTime } from '../../../platform/time/wall-time.ts';
import { compactDay } from '../../dates.ts';
import type { ComposedAlert } from '../alert.ts';
import { type AlertPage, type AlertRun, type Badge, type PageSection, renderPage } from '../page.ts';
import { type Changes, countMarks, type ListedRow, type Mark, marks } from './changes.ts';
import { chooseRows, groupTotals, type ListPart, partsOf } from './list-parts.ts';
import { ListView } from './list-view.ts';

/** How much a mail shows. `others` is for each part that is not a group, and for marked rows far down the list. */
type MailLimits = Record<'rows' | 'others' | 'details' | 'totals', number>;

/** The first is what can be read on a phone. The next is taken for as long as the mail is too large. */
const limitSteps: MailLimits[] = [
  { rows: 30, others: 10, details: 7, totals: 30 },
  { rows: 30, others: 5, details: 7, totals: 30 },
  { rows: 20, others: 5, details: 7, totals: 30 },
  { rows: 14, others: 3, details: 7, totals: 30 },
  { rows: 10, others: 2, details: 5, totals: 30 },
  { rows: 5, others: 1, details: 3, totals: 10 },
];
const SMALLEST: MailLimits = { rows: 1, others: 1, details: 1, totals: 1 };

const closings: Partial<Record<ListPart['kind'], Message>> = {
  unjudged: say('alert.about-unjudged'),
  excluded: say('alert.about-excluded'),
  gone: say('alert.about-gone'),
  resolved: say('alert.about-resolved'),
};

interface ListHeading {
  title: string;
  /** What the procedure looks for. */
  criterion: string;
  lastMailAt?: WallTime | undefined;
  /** `explained` is false if it is not known which rows the change brought in. */
  criterionChange?: { from: string; to: string; explained: boolean } | undefined;
  /** Whether its amounts are known to be in the company's own currency. */
  oneCurrency: boolean;
}

/** The mail of any findings procedure. */
export function listMail(run: AlertRun, changes: Changes, heading: ListHeading): ComposedAlert {
  const list = arrange(changes, heading, run.company.language);
  const mailIn = (limits: MailLimits) => renderPage(run, pageOf(list, limits));
  const mail = limitSteps.values().map(mailIn).find(fitsUnclipped) ?? mailIn(SMALLEST);
  const { title } = heading;
  const fileName = `${title.replace(/[\\/:;*?"<>|%\p{Cc}]+/gu, '_')}_${compactDay(run.scheduledAt)}.xlsx`;
  return {
    mail,
    summary: summaryOf(list),
    warning: list.mixture && say('alert.group-by-column', list.mixture),
    attachment: list.view.shortened
      ? { title, fileName, columns: changes.columns, parts: list.parts }
      : undefined,
  };
}

type List = ReturnType<typeof arrange>;

/** Works out, once, what is the same under any limits. */
function arrange(changes: Changes, heading: ListHeading, language: Language) {
  const view = new ListView(changes, language);
  const parts = partsOf(changes, view, heading.oneCurrency);
  const { found: groups = [], unjudged = [] } = Object.groupBy(parts, ({ kind }) => kind);
  const found = sum(groups.map(({ rows }) => rows.length));
  return {
    ...changes,
    ...heading,
    view,
    parts,
    groups,
    found,
    unjudged: changes.current.length - found,
    counts: [...countMarks(changes)],
    mixture: [...groups, ...unjudged].find((part) => part.mixture)?.mixture,
    totals: { found: groupTotals(changes, view, groups), unjudged: groupTotals(changes, view, unjudged) },
  };
}

function summaryOf({ current, found, unjudged, counts, lastMailAt, criterionChange }: List): Message {
  const some =
    unjudged > 0 ? say('alert.found-and-unjudged', { found, unjudged }) : say('alert.found', { found });
  const text = current.length === 0 ? say('alert.all-clear-mailed') : some;
  const aside = counts
    .filter(([mark, count]) => count > 0 || mark === 'new' || mark === 'changed' || mark === 'resolved')
    .map(([mark, count]) => markCount(mark, count));
  return sentences(
    lastMailAt ? say('document.aside', { text, aside }) : text,
    criterionChange && say('alert.threshold-changed'),
  );
}

function pageOf(list: List, limits: MailLimits): AlertPage {
  const { title, criterion, criterionChange, current, left, view, parts, found, mixture } = list;
  const { language, words } = view;
  const chosen = chooseRows(current, list.groups, limits.rows, limits.others);
  const sections = parts.flatMap((part) => {
    const rows =
      part.kind === 'found' ? part.rows.filter((row) => chosen.has(row)) : part.rows.slice(0, limits.others);
    if (rows.length < part.rows.length) view.shortened = true;
    return rows.length > 0 ? sectionOf(list, part, rows, limits) : [];
  });
  const groupsLeftOut = parts.length - sections.length;
  const figures = figuresOf(list, 'found', limits.totals);

  const allClear = current.length === 0 && left.length > 0 && left.every(({ mark }) => mark === 'resolved');
  const unjudged = list.unjudged > 0 && say('alert.unjudged-rows', { rows: rowCount(list.unjudged) });
  const none = allClear ? say('alert.all-resolved') : unjudged || say('alert.none-now');
  const withCounts = (totals: string[]): Message => {
    if (found === 0) return none;
    const others = unjudged ? [...totals, say('alert.and-also', { more: unjudged })] : totals;
    return others.reduce<Message>((first, next) => say('alert.comma', { first, next }), rowCount(found));
  };
  const badges = badgesOf(list);
  const delta = badges.length > 0 && !allClear && badges.map(({ text }) => text);
  return {
    name: title,
    gist: withAside(withCounts(figures.slice(0, 2).map((figure) => figure.join(' '))), delta, language),
    title: words('mail.fact', { label: title, value: withCounts([]) }),
    tone: found > 0 ? 'bad' : allClear ? 'good' : 'notice',
    figures,
    news: newsOf(list, badges),
    notices: [
      criterionChange &&
        say('alert.criterion-from-to', { from: criterionChange.from, to: criterionChange.to }),
      criterionChange?.explained === false && say('alert.change-unexplained'),
      mixture && say('alert.mixed-in', { ...mixture, column: view.fit(mixture.column) }),
      groupsLeftOut > 0 && say('alert.groups-left-out', { count: groupsLeftOut }),
      view.shortened && say('alert.see-workbook'),
    ].filter((notice) => typeof notice === 'object'),
    sections,
    facts: criterion ? [[words('alert.criterion'), criterion]] : [],
  };
}

/** With too many totals, each group keeps its first. */
function figuresOf({ totals, view }: List, kind: 'found' | 'unjudged', most: number) {
  const all = totals[kind];
  if (all.length > most) view.shortened = true;
  const some = all.length > most ? all.filter(({ group }, index) => group !== all[index - 1]?.group) : all;
  return some.slice(0, most).map((total) => view.total(total));
}

function sectionOf(list: List, part: ListPart, shown: ListedRow[], limits: MailLimits): PageSection {
  const { view } = list;
  const { kind, name, rows } = part;
  const leftOut = rows.length - shown.length;
  const totals = kind === 'unjudged' ? figuresOf(list, kind, limits.others) : [];
  return {
    heading: withAside(view.fit(name) || view.words('alert.details'), rowCount(rows.length), view.language),
    figureLabel: view.figureLabel,
    lines: shown.map((row) => view.line(row, limits.details, kind !== 'found')),
    closing: sentences(
      ...totals.map((total) => toMessage(total.join(' '))),
      closings[kind],
      leftOut > 0 && say('alert.rest-attached', { rows: rowCount(leftOut) }),
    ),
  };
}

function badgesOf({ criterionChange, counts, view }: List): Badge[] {
  const badges = counts
    .filter(([, count]) => count > 0)
    .map(([mark, count]) => ({
      text: render(markCount(mark, count), view.language),
      tone: marks[mark].tone,
    }));
  return criterionChange
    ? [{ text: view.words('alert.criterion-badge'), tone: 'notice' }, ...badges]
    : badges;
}

function newsOf({ lastMailAt, firstListed, view }: List, marked: Badge[]): AlertPage['news'] {
  if (!lastMailAt) return undefined;
  const { language, words } = view;
  const first = words('alert.first-listed', { rows: rowCount(firstListed) });
  const badges = firstListed > 0 ? marked.concat({ text: first, tone: 'notice' }) : marked;
  const at = showWallTime(lastMailAt);
  const text =
    badges.length > 0 ? words('alert.since', { at }) : asSentence(say('alert.same-as', { at }), language);
  return { text, badges };
}

function markCount(mark: Mark, count: number): Message {
  return say('alert.mark-count', { mark: say(marks[mark].code), count: displayCount(count) });
}
