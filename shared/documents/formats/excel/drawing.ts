import { logoSize } from '../../../platform/logo.ts';
import type { Heading } from '../../snapshot.ts';
import { chartGraphic } from '../office/chart.ts';
import { emu, namespaces, type Part, type Xml, xml } from '../office/package.ts';
import { logoPart, pictureXml } from '../office/picture.ts';

/** In points. The logo stands above the title, in the same row. */
export const LOGO_ROOM = 36;

/** What floats over a sheet: its charts, which `anchors` place, and the logo. Empty if there is neither. */
export function drawingOf({ logo, company }: Heading, anchors: Xml[] = [], charts: Part[] = []): Part[] {
  const links = logo ? [...charts, logoPart('xl', logo)] : charts;
  if (links.length === 0) return [];
  const size = logo && logoSize(logo, 150, LOGO_ROOM - 8);
  const picture =
    size &&
    xml`<xdr:oneCellAnchor>
      <xdr:from><xdr:col>0</xdr:col><xdr:colOff>${emu(2)}</xdr:colOff><xdr:row>0</xdr:row><xdr:rowOff>${emu(5)}</xdr:rowOff></xdr:from>
      <xdr:ext cx="${emu(size.width)}" cy="${emu(size.height)}"/>
      ${pictureXml('xdr', { id: links.length + 1, link: links.length, name: company }, { x: 2, y: 5, ...size })}<xdr:clientData/>
    </xdr:oneCellAnchor>`;
  const content = xml`<xdr:wsDr xmlns:xdr="${namespaces.sheetDrawing}" xmlns:a="${namespaces.drawing}" xmlns:r="${namespaces.relationships}">${anchors}${picture}</xdr:wsDr>`;
  return [{ kind: 'drawing', path: 'xl/drawings/drawing1.xml', content, links }];
}

/** Places the sheet's chart of that `number` across its first `columns`, between two rows. */
export function chartAnchor(number: number, title: string, columns: number, from: number, to: number): Xml {
  const corner = (column: number, row: number) =>
    xml`<xdr:col>${column}</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>${row}</xdr:row><xdr:rowOff>0</xdr:rowOff>`;
  return xml`<xdr:twoCellAnchor>
      <xdr:from>${corner(0, from)}</xdr:from><xdr:to>${corner(columns, to)}</xdr:to>
      <xdr:graphicFrame macro=""><xdr:nvGraphicFramePr><xdr:cNvPr id="${number + 1}" name="${title}"/><xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr>
        <xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm>${chartGraphic(number)}
      </xdr:graphicFrame><xdr:clientData/>
    </xdr:twoCellAnchor>`;
}
