import { colours } from '../../display.ts';
import { FONT, namespaces, type Xml, xml } from '../office/package.ts';

export interface Style {
  format?: string;
  size?: number;
  bold?: boolean;
  colour?: string;
  fill?: string;
  border?: keyof typeof borders;
  align?: 'left' | 'center' | 'right';
  vertical?: 'top' | 'center' | 'bottom';
  wrap?: boolean;
  /** Keeps text that starts with `=` text even after someone edits the cell. */
  quoted?: boolean;
}

const argb = (colour: string) => `FF${colour.slice(1)}`;

const borders = {
  none: xml`<top/><bottom/>`,
  row: xml`<top/><bottom style="thin"><color rgb="${argb(colours.rule)}"/></bottom>`,
  total: xml`<top style="thin"><color rgb="${argb(colours.navy)}"/></top><bottom style="double"><color rgb="${argb(colours.navy)}"/></bottom>`,
};

const FIRST_CUSTOM_FORMAT = 164;

/** Numbers distinct values in the order in which they are first seen. */
export class Numbering extends Map<string, number> {
  id(value: string): number {
    const id = this.get(value) ?? this.size;
    this.set(value, id);
    return id;
  }
}

/** A workbook's cell styles, gathered as its sheets ask for them. */
export class Styles {
  readonly #formats = new Numbering();
  readonly #fonts = new Numbering();
  readonly #fills = new Numbering();
  readonly #cells = new Numbering();

  constructor() {
    // Excel reserves the first two fills, and takes the first font and style as the defaults.
    this.#fills.id('<fill><patternFill patternType="none"/></fill>');
    this.#fills.id('<fill><patternFill patternType="gray125"/></fill>');
    this.id({});
  }

  id({ format, size = 10, bold, colour = colours.ink, fill, border = 'none', ...rest }: Style) {
    const { align, vertical = 'center', wrap, quoted } = rest;
    const formatId = format ? FIRST_CUSTOM_FORMAT + this.#formats.id(format) : 0;
    const fontId = this.#fonts.id(
      `<font>${bold ? '<b/>' : ''}<sz val="${size}"/><color rgb="${argb(colour)}"/><name val="${FONT}"/><charset val="136"/></font>`,
    );
    const pattern = fill && `<patternFill patternType="solid"><fgColor rgb="${argb(fill)}"/></patternFill>`;
    const fillId = pattern ? this.#fills.id(`<fill>${pattern}</fill>`) : 0;
    return this.#cells.id(
      `<xf numFmtId="${formatId}" fontId="${fontId}" fillId="${fillId}" borderId="${Object.keys(borders).indexOf(border)}" xfId="0"` +
        `${quoted ? ' quotePrefix="1"' : ''} applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1">` +
        `<alignment${align ? ` horizontal="${align}"` : ''}${align === 'left' ? ' indent="1"' : ''} vertical="${vertical}"${wrap ? ' wrapText="1"' : ''}/></xf>`,
    );
  }

  toXml(): string {
    const list = (name: string, items: (Xml | string)[]) =>
      items.length > 0 ? `<${name} count="${items.length}">${items.join('')}</${name}>` : '';
    const formats = Array.from(
      this.#formats,
      ([code, id]) => xml`<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + id}" formatCode="${code}"/>`,
    );
    const edges = Object.values(borders).map(
      (edge) => xml`<border><left/><right/>${edge}<diagonal/></border>`,
    );
    return [
      `<styleSheet xmlns="${namespaces.sheet}">`,
      list('numFmts', formats),
      list('fonts', [...this.#fonts.keys()]),
      list('fills', [...this.#fills.keys()]),
      list('borders', edges),
      list('cellStyleXfs', ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
      list('cellXfs', [...this.#cells.keys()]),
      list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
      '</styleSheet>',
    ].join('');
  }
}
