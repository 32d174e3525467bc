import type Big from 'big.js';
import { rowCount, withAside } from '../../../documents/display.ts';
import { ColumnStyler } from '../../../documents/values/column-style.ts';
import { formatValue } from '../../../documents/values/format.ts';
import type { Fact } from '../../../mail/page.ts';
import { type Language, type Message, render, say, sentences, wordsIn } from '../../../messages/message.ts';
import { formatDecimal } from '../../../platform/decimal.ts';
import { showWallTime } from '../../../platform/time/wall-time.ts';
import { showMonth } from '../../dates.ts';
import type { ComposedAlert } from '../alert.ts';
import { type AlertPage, type Badge, type Line, type AlertRun, renderPage } from '../page.ts';
import type { BreachChange, LastForecast } from './changes.ts';
import { type CashFlows, showName } from './data.ts';
import { firstBelow, type ForecastMonth } from './forecast.ts';

const MOST_WITHOUT_AMOUNT = 10;

interface CashFlowResult extends Omit<CashFlows, 'flows'> {
  months: ForecastMonth[];
  line: Big;
  previous: LastForecast | undefined;
  change: BreachChange | undefined;
}

const changeBadges: Partial<Record<BreachChange, [Message, Badge['tone']]>> = {
  ongoing: [say('cash-flow.ongoing'), 'bad'],
  prolonged: [say('cash-flow.prolonged'), 'bad'],
  earlier: [say('cash-flow.earlier'), 'bad'],
  later: [say('cash-flow.later'), 'notice'],
  ended: [say('cash-flow.ended'), 'notice'],
  again: [say('cash-flow.again'), 'bad'],
  cleared: [say('alert.resolved'), 'good'],
};

export function cashFlowMail(run: AlertRun, result: CashFlowResult): ComposedAlert {
  const { opening, months, line, previous, change, withoutAmount } = result;
  const { language } = run.company;
  const words = wordsIn(language);
  const styler = new ColumnStyler('decimal', { type: 'number' });
  for (const amount of [opening, line, ...months.flatMap(({ inflow, outflow }) => [inflow, outflow])]) {
    styler.add(amount?.toFixed() ?? null);
  }
  const show = (amount: Big) => formatValue(amount.toFixed(), styler.style());
  const breach = firstBelow(months, line);
  const lowest = months.reduce((low, month) => (month.cumulative.lt(low.cumulative) ? month : low));
  const goesOn =
    breach === months[0] && (change === 'ongoing' || change === 'prolonged' || opening?.lt(line));
  const isRepeat = change === 'ended' || change === 'again';
  const onset = words(
    goesOn ? 'cash-flow.still-below' : isRepeat ? 'cash-flow.again' : 'cash-flow.first-below',
  );

  const figures: Fact[] = [[words('cash-flow.line'), show(line)]];
  const addBalance = (label: string, { month, cumulative }: ForecastMonth) =>
    figures.push([withAside(label, showMonth(month), language), show(cumulative)]);
  if (breach && breach !== lowest) addBalance(onset, breach);
  addBalance(words('cash-flow.lowest'), lowest);
  if (breach) figures.push([words('cash-flow.shortfall'), show(line.minus(lowest.cumulative))]);

  const lines = months.map((month): Line => {
    const below = month.cumulative.lt(line);
    const badge: Badge =
      month === breach ? { text: onset, tone: 'bad' } : { text: words('cash-flow.below'), tone: 'notice' };
    return {
      badge: below ? badge : undefined,
      title: render(showMonth(month.month), language),
      details: [
        [words('cash-flow.in'), show(month.inflow)],
        [words('cash-flow.out'), show(month.outflow)],
        [words('cash-flow.net'), show(month.net)],
      ],
      figure: show(month.cumulative),
      tone: below ? 'bad' : undefined,
    };
  });

  const title = breach
    ? words(goesOn ? 'cash-flow.title-still' : 'cash-flow.title-falls', { month: showMonth(breach.month) })
    : words('cash-flow.title-clear', { count: months.length });
  const cleared = !breach && change === 'cleared';
  const withoutBreach = cleared
    ? words('cash-flow.gist-cleared', { title })
    : lineMoved(result)
      ? words('cash-flow.gist-moved', { title })
      : title;
  const rows = rowCount(withoutAmount.length);
  const uncounted = withoutAmount.length > 0 && say('cash-flow.uncounted', { rows });
  const method = opening
    ? words('cash-flow.method', { opening: show(opening) })
    : words('cash-flow.method-from-zero');
  const name = words('cash-flow.name');
  const page: AlertPage = {
    name,
    gist: withAside(breach ? `${title} ${show(line)}` : withoutBreach, uncounted, language),
    title,
    tone: breach ? 'bad' : cleared && !uncounted ? 'good' : 'notice',
    figures,
    news: previous && news(result, previous, breach !== undefined, language),
    notices: uncounted ? [say('cash-flow.listed-below', { uncounted })] : [],
    sections: [
      { heading: name, figureLabel: words('cash-flow.month-end'), lines },
      ...(uncounted ? [uncountedSection(withoutAmount, language)] : []),
    ],
    facts: [[words('cash-flow.balance'), method]],
  };
  const found = breach
    ? say(goesOn ? 'cash-flow.found-still' : 'cash-flow.found', {
        line: formatDecimal(line),
        month: breach.month,
      })
    : say('alert.all-clear-mailed');
  return {
    mail: renderPage(run, page),
    summary: sentences(found, uncounted && say('cash-flow.found-uncounted', { count: withoutAmount.length })),
  };
}

export function lineMoved({ previous, line }: CashFlowResult): boolean {
  return previous?.line !== undefined && !previous.line.eq(line);
}

function uncountedSection(names: string[], language: Language) {
  const words = wordsIn(language);
  const leftOut = names.length - MOST_WITHOUT_AMOUNT;
  return {
    heading: withAside(say('alert.unjudged'), rowCount(names.length), language),
    figureLabel: words('cash-flow.amount'),
    lines: names
      .slice(0, MOST_WITHOUT_AMOUNT)
      .map((name) => ({ title: showName(name, words), details: [], figure: words('alert.not-given') })),
    closing: leftOut > 0 ? say('cash-flow.left-out', { rows: rowCount(leftOut) }) : undefined,
  };
}

function news(
  result: CashFlowResult,
  previous: LastForecast,
  below: boolean,
  language: Language,
): AlertPage['news'] {
  const words = wordsIn(language);
  const { change = 'same' } = result;
  const line = previous.line ? ` ${formatDecimal(previous.line)}` : '';
  const then = { at: showWallTime(previous.at), line };
  const text = previous.breach
    ? words('cash-flow.said-below', { ...then, month: showMonth(previous.breach.from) })
    : words('cash-flow.said-clear', then);
  const [label, tone] = changeBadges[change] ?? [];
  const badge = label && tone && { text: render(label, language), tone };
  if (!lineMoved(result)) return badge && { text, badges: [badge] };

  const badges: Badge[] = [{ text: words('cash-flow.line-moved'), tone: 'notice' }];
  const belowOldLine =
    change === 'same' ? previous.breach !== undefined : change !== 'cleared' && change !== 'unseen';
  if (belowOldLine && !below) badges.push({ text: words('cash-flow.below-old-line'), tone: 'notice' });
  else if (below && !belowOldLine) badges.push({ text: words('cash-flow.above-old-line'), tone: 'notice' });
  else if (badge && change === 'cleared') badges.push(badge);
  else if (badge) badges.push({ ...badge, text: words('cash-flow.by-old-line', { change: badge.text }) });
  return { text, badges };
}
