import { type Language, type Message, type MessageValue, render, say, wordsIn } from '../messages/message.ts';
import { formatDecimal } from '../platform/decimal.ts';
import { clip } from '../platform/text.ts';
import type { DrawnSection, Heading, Section } from './snapshot.ts';
import type { ValueStyle } from './values/format.ts';

export const colours = {
  navy: '#14304F',
  ink: '#1F2937',
  muted: '#5F6B7A',
  rule: '#D9DFE7',
  wash: '#F3F6FA',
  white: '#FFFFFF',
  accent: '#C8963E',
  good: '#1B7A55',
  bad: '#B9382F',
  flat: '#5F6B7A',
} as const;

/** With its full stop, so that several can be joined as they are. */
export function asSentence(message: Message, language: Language): string {
  return render(message, language) + (language === 'en' ? '. ' : '。');
}

/** `明細（3 筆）`, or the text alone if there is nothing to add. */
export function withAside(
  text: MessageValue,
  aside: MessageValue | false | undefined,
  language: Language,
): string {
  return render(aside ? say('document.aside', { text, aside }) : text, language);
}

export function displayCount(count: number): string {
  return formatDecimal(String(count));
}

export const rowCount = (count: number) => say('document.rows', { count: displayCount(count) });

export function isDrawn(section: Section): section is DrawnSection {
  return section.kind === 'chart' && section.plot !== undefined;
}

export function isEmpty(section: Section): boolean {
  return section.kind === 'chart' ? !section.plot : section.table.rowCount === 0;
}

export function emptyMessage({ table }: Section): string {
  return wordsIn(table.language)(table.rowCount === 0 ? 'document.no-data' : 'document.nothing-to-draw');
}

export function byline({ company, period, conditions }: Heading): string {
  return [company, period, conditions].filter(Boolean).join('｜');
}

/** For the foot of a page, in one line of `width` em. The first page has all of it. */
export function footerText(heading: Heading, width: number): string {
  return clip(`${heading.title}｜${byline(heading)}`, width);
}

export function stamp({ generatedAt, language }: Heading): string {
  return wordsIn(language)('document.as-of', { generatedAt });
}

export function unitCaption(unit: string | undefined, language: Language): string {
  return unit ? wordsIn(language)('document.unit-caption', { unit }) : '';
}

/** An Office number format. */
export function numberFormat({ type, decimals, grouped }: ValueStyle): string {
  const digits = (grouped === false ? '0' : '#,##0') + (decimals > 0 ? `.${'0'.repeat(decimals)}` : '');
  return digits + (type === 'percent' ? '%' : '');
}
