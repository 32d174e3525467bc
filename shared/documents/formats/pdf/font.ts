import type { Font } from 'fontkit';
import { type Language, say } from '../../../messages/message.ts';
import { asSentence } from '../../display.ts';
import { type FontFamily, fontFamilies, fontFile } from './font-files.ts';

// Resolved at run time, out of a bundler's sight: fontkit reads data files that lie beside its own code.
const { openSync }: typeof import('fontkit') = await import(import.meta.resolve('fontkit'));

export const fonts = Object.fromEntries(
  fontFamilies.map((family) => [
    family.name,
    { normal: fontFile(family, 'normal'), bold: fontFile(family, 'bold') },
  ]),
);

export const MAIN_FONT = fontFamilies[0].name;
const MISSING = '□';
const MAX_MISSING_NAMED = 4;

/** A stretch of text in one font, which is the main one unless named. */
interface FontRun {
  text: string;
  font?: string;
}

/** Gives each character the first font that has it. A font is read only once a character needs it. */
export class FontFallback {
  readonly #opened = new Map<FontFamily, Font>();
  readonly #missing = new Set<string>();

  /** Changes all the text in a tree of pdfmake's content, a chart's included. */
  apply(node: object): void {
    for (const [key, value] of Object.entries(node)) {
      if (key === 'svg') Reflect.set(node, key, this.#svg(String(value)));
      else if (key === 'text') Reflect.set(node, key, this.#inline(value));
      else if (typeof value === 'object' && value !== null) this.apply(value);
      else if (typeof value === 'string' && Array.isArray(node) && /[^ -~]/.test(value)) {
        Reflect.set(node, key, { text: this.#inline(value) });
      }
    }
  }

  /** For the foot of each page, once all the text has been through `apply`. */
  note(whereInFull: string, language: Language): string {
    const { size } = this.#missing;
    if (size === 0) return '';
    const codes = Array.from(this.#missing)
      .slice(0, MAX_MISSING_NAMED)
      .map((character) => `U+${codeOf(character).toString(16).toUpperCase().padStart(4, '0')}`);
    const more = size > codes.length ? '…' : '';
    return asSentence(say('document.missing-characters', { size, codes, more }), language) + whereInFull;
  }

  /** One flat list, since pdfmake drops the style of a text that holds further texts. */
  #inline(text: string | (string | FontRun)[]): string | FontRun[] {
    const runs = [text].flat().flatMap((item) => {
      const styled = typeof item === 'string' ? { text: item } : item;
      return this.#runs(styled.text).map((run) => ({ ...styled, ...run }));
    });
    const plain = typeof text === 'string' && runs.every(({ font }) => !font);
    return plain ? (runs[0]?.text ?? '') : runs;
  }

  /** pdfmake puts a space around each `tspan`, so a label takes one font for all of it wherever one will do. */
  #svg(svg: string): string {
    return svg.replace(/(<text[^>]*>)([^<]+)/g, (_, tag: string, label: string) => {
      const runs = this.#runs(label);
      const whole = runs.map(({ text }) => text).join('');
      const family = fontFamilies.find((each) => this.#has(each, whole));
      if (family) return tag.replace('sans-serif', family.name) + whole;
      const spans = runs.map(({ text, font = MAIN_FONT }) => `<tspan font-family="${font}">${text}</tspan>`);
      return tag + spans.join('');
    });
  }

  #runs(text: string): FontRun[] {
    if (!/[^\n -~]/.test(text)) return [{ text }];
    // Accents join their letters. A Chinese character is left alone, as its variant may be someone's name.
    const composed = text
      .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
      .replace(/\P{Ideographic}+/gu, (letters) => letters.normalize());
    const runs: FontRun[] = [];
    for (const character of composed) {
      const next = this.#find(character) ?? this.#find(character.normalize()) ?? this.#box(character);
      const last = runs.at(-1);
      if (last && last.font === next.font) last.text += next.text;
      else runs.push(next);
    }
    return runs;
  }

  #find(text: string): FontRun | undefined {
    if (text <= '~') return { text };
    const font = fontFamilies.find((family) => this.#has(family, text))?.name;
    return font && (font === MAIN_FONT ? { text } : { text, font });
  }

  #box(character: string): FontRun {
    this.#missing.add(character);
    return { text: MISSING };
  }

  #has(family: FontFamily, text: string): boolean {
    const font = this.#opened.get(family) ?? openSync(fontFile(family, 'normal'));
    if ('fonts' in font) throw new Error(`${family.name} is a collection, not one font`);
    this.#opened.set(family, font);
    return Array.from(text).every((character) => font.hasGlyphForCodePoint(codeOf(character)));
  }
}

function codeOf(character: string): number {
  return character.codePointAt(0) ?? 0;
}
