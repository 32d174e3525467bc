import { sum } from '../../../platform/text.ts';
import { colours } from '../../display.ts';
import { emu, solidFill, type Xml, xml } from '../office/package.ts';

/** In points. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Draws itself, given a number that no other shape on its slide has. */
export type Shape = (id: number) => Xml;

interface Run {
  text: string;
  size?: number;
  bold?: boolean;
  colour?: string;
}

/** How much wider than measured text may be where a viewer substitutes its own bold font. */
export const FONT_SLACK = 1.17;

function position({ x, y, width, height }: Box): Xml {
  return xml`<a:off x="${emu(x)}" y="${emu(y)}"/><a:ext cx="${emu(width)}" cy="${emu(height)}"/>`;
}

export function outline(box: Box): Xml {
  return xml`<a:xfrm>${position(box)}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`;
}

function runStyle(tag: 'rPr' | 'endParaRPr', { size, bold, colour }: Run): Xml {
  return xml`<a:${tag} lang="zh-TW" altLang="en-US"${size !== undefined && xml` sz="${size * 100}"`}${bold && xml` b="1"`}>${colour && solidFill(colour)}</a:${tag}>`;
}

/** A fixed `lineHeight` makes the text's height the same in any font. */
export function paragraph(runs: [Run, ...Run[]], align?: 'l' | 'r', lineHeight?: number): Xml {
  const spacing = lineHeight !== undefined && xml`<a:lnSpc><a:spcPts val="${lineHeight * 100}"/></a:lnSpc>`;
  const texts = runs.map((run) => run.text && xml`<a:r>${runStyle('rPr', run)}<a:t>${run.text}</a:t></a:r>`);
  return xml`<a:p><a:pPr${align && xml` algn="${align}"`}>${spacing}</a:pPr>${texts}${runStyle('endParaRPr', runs[0])}</a:p>`;
}

export function bodyStyle(anchor: 't' | 'ctr' | 'b', inset = 0): Xml {
  return xml`<a:bodyPr wrap="square" lIns="${emu(inset)}" tIns="0" rIns="${emu(inset)}" bIns="0" anchor="${anchor}"/>`;
}

/** A rectangle with a fill, text or both. */
export function rectangle(box: Box, content: { fill?: string; text?: Xml[]; inset?: number }): Shape {
  const { fill, text, inset } = content;
  return (id) => xml`<p:sp>
    <p:nvSpPr><p:cNvPr id="${id}" name="rect ${id}"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>
    <p:spPr>${outline(box)}${fill ? solidFill(fill) : xml`<a:noFill/>`}<a:ln><a:noFill/></a:ln></p:spPr>
    ${text && xml`<p:txBody>${bodyStyle('ctr', inset)}<a:lstStyle/>${text}</p:txBody>`}
  </p:sp>`;
}

export function frame(name: string, box: Box, graphic: Xml): Shape {
  return (id) => xml`<p:graphicFrame>
    <p:nvGraphicFramePr><p:cNvPr id="${id}" name="${name}"/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>
    <p:xfrm>${position(box)}</p:xfrm>${graphic}
  </p:graphicFrame>`;
}

export interface TableRow {
  /** A remark's first cell spans the row. */
  kind: 'header' | 'detail' | 'subtotal' | 'total' | 'remark';
  height: number;
  /** The paragraphs of each cell. */
  cells: Xml[][];
}

/** A native table at the top left of a box. Its cells have `padding` points on each side. */
export function table(name: string, { x, y }: Box, widths: number[], rows: TableRow[], padding: number) {
  const cell = (paragraphs: Xml[], column: number, row: TableRow, next: TableRow | undefined) => {
    const fill = row.kind !== 'detail' && (row.kind === 'header' ? colours.navy : colours.wash);
    const rule = (strong: boolean) => solidFill(strong ? colours.navy : colours.rule);
    const span =
      row.kind === 'remark' && (column === 0 ? xml` gridSpan="${widths.length}"` : xml` hMerge="1"`);
    return xml`<a:tc${span}><a:txBody><a:bodyPr/><a:lstStyle/>${paragraphs}</a:txBody>
      <a:tcPr marL="${emu(padding)}" marR="${emu(padding)}" marT="${emu(1)}" marB="${emu(1)}" anchor="ctr">
        <a:lnL w="0"><a:noFill/></a:lnL><a:lnR w="0"><a:noFill/></a:lnR>
        <a:lnT w="${emu(0.75)}">${rule(row.kind === 'total' || row.kind === 'header')}</a:lnT>
        <a:lnB w="${emu(0.75)}">${rule(row.kind === 'total' || next?.kind === 'total')}</a:lnB>
        ${fill ? solidFill(fill) : xml`<a:noFill/>`}
      </a:tcPr></a:tc>`;
  };
  const box = { x, y, width: sum(widths), height: sum(rows.map(({ height }) => height)) };
  return frame(
    name,
    box,
    xml`<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl>
      <a:tblPr firstRow="1"/><a:tblGrid>${widths.map((width) => xml`<a:gridCol w="${emu(width)}"/>`)}</a:tblGrid>
      ${rows.map((row, index) => xml`<a:tr h="${emu(row.height)}">${row.cells.map((each, column) => cell(each, column, row, rows[index + 1]))}</a:tr>`)}
    </a:tbl></a:graphicData></a:graphic>`,
  );
}
