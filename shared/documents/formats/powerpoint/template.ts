import type { Words } from '../../../messages/message.ts';
import { seriesColour } from '../../charts/plot-display.ts';
import { colours } from '../../display.ts';
import { fittingSize } from '../../text-fit.ts';
import { emu, namespaces, type Part, solidFill, TYPEFACES, type Xml, xml } from '../office/package.ts';
import { bodyStyle, outline, paragraph, rectangle, type Shape } from './shapes.ts';

const SLIDE = { x: 0, y: 0, width: 960, height: 540 };
export const BODY = { x: 44, y: 82, width: 872, height: 396 };

const placeholders = {
  ctrTitle: { index: 0, box: { x: 80, y: 120, width: 800, height: 150 }, size: 44, colour: colours.white },
  subTitle: { index: 1, box: { x: 80, y: 306, width: 800, height: 200 }, size: 20, colour: colours.rule },
  title: { index: 0, box: { x: 44, y: 22, width: 700, height: 48 }, size: 24, colour: colours.navy },
  ftr: { index: 11, box: { x: 44, y: 512, width: 800, height: 20 }, size: 10, colour: colours.muted },
  sldNum: { index: 12, box: { x: 856, y: 512, width: 60, height: 20 }, size: 10, colour: colours.muted },
};
type PlaceholderType = keyof typeof placeholders;

const ROOT = xml`xmlns:a="${namespaces.drawing}" xmlns:p="${namespaces.presentation}" xmlns:r="${namespaces.relationships}"`;
/** Masters and layouts share one range of ids, which starts here. */
const MASTER_ID = 2 ** 31;

function placeholderShape(type: PlaceholderType, shape: Xml | undefined, body: Xml): Shape {
  const { index } = placeholders[type];
  return (id) => xml`<p:sp>
    <p:nvSpPr><p:cNvPr id="${id}" name="${type} ${id}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
      <p:nvPr><p:ph type="${type}"${index > 0 && xml` idx="${index}"`}/></p:nvPr></p:nvSpPr>
    <p:spPr>${shape}</p:spPr><p:txBody>${body}</p:txBody>
  </p:sp>`;
}

/** Where a placeholder is and how it looks, for a master or a layout. */
function definePlaceholder(type: PlaceholderType): Shape {
  const { box, size, colour, index } = placeholders[type];
  const anchor = type === 'ctrTitle' ? 'b' : type === 'subTitle' ? 't' : 'ctr';
  return placeholderShape(
    type,
    outline(box),
    xml`${bodyStyle(anchor)}<a:lstStyle><a:lvl1pPr marL="0" indent="0" algn="${type === 'sldNum' ? 'r' : 'l'}"><a:buNone/>
      <a:defRPr sz="${size * 100}" b="${Number(index === 0)}">${solidFill(colour)}</a:defRPr></a:lvl1pPr></a:lstStyle><a:p/>`,
  );
}

/** Lines of text in a placeholder, made smaller if they would not fit. */
export function placeholder(type: PlaceholderType, ...lines: string[]): Shape {
  const { box, size: usual } = placeholders[type];
  const fitting = fittingSize(lines.join('\n'), usual, box);
  const paragraphs = lines.map((text) => paragraph([{ text, size: fitting < usual ? fitting : undefined }]));
  return placeholderShape(type, undefined, xml`<a:bodyPr/><a:lstStyle/>${paragraphs}`);
}

export function slideNumber(number: number): Shape {
  return placeholderShape(
    'sldNum',
    undefined,
    xml`<a:bodyPr/><a:lstStyle/><a:p><a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum"><a:rPr lang="zh-TW"/><a:t>${number}</a:t></a:fld></a:p>`,
  );
}

function canvas(shapes: Shape[], { name, background }: { name?: string; background?: string } = {}): Xml {
  return xml`<p:cSld${name && xml` name="${name}"`}>${background && xml`<p:bg><p:bgPr>${solidFill(background)}<a:effectLst/></p:bgPr></p:bg>`}<p:spTree>
    <p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
    ${shapes.map((shape, index) => shape(index + 2))}
  </p:spTree></p:cSld>`;
}

function themeXml(): Xml {
  const scheme = [
    ...Object.entries({ dk1: colours.ink, lt1: colours.white, dk2: colours.navy, lt2: colours.wash }),
    ...[0, 1, 2, 3, 4, 5].map((index) => [`accent${index + 1}`, seriesColour(index)] as const),
    ...Object.entries({ hlink: seriesColour(0), folHlink: colours.muted }),
  ].map(([name, colour]) => xml`<a:${name}><a:srgbClr val="${colour.slice(1)}"/></a:${name}>`);
  const fonts = xml`${TYPEFACES}<a:cs typeface=""/>`;
  const fill = xml`<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>`;
  const thrice = (style: Xml) => [style, style, style];
  return xml`<a:theme xmlns:a="${namespaces.drawing}" name="TsERP"><a:themeElements>
    <a:clrScheme name="TsERP">${scheme}</a:clrScheme>
    <a:fontScheme name="TsERP"><a:majorFont>${fonts}</a:majorFont><a:minorFont>${fonts}</a:minorFont></a:fontScheme>
    <a:fmtScheme name="TsERP">
      <a:fillStyleLst>${thrice(fill)}</a:fillStyleLst><a:lnStyleLst>${thrice(xml`<a:ln w="9525">${fill}</a:ln>`)}</a:lnStyleLst>
      <a:effectStyleLst>${thrice(xml`<a:effectStyle><a:effectLst/></a:effectStyle>`)}</a:effectStyleLst>
      <a:bgFillStyleLst>${thrice(fill)}</a:bgFillStyleLst>
    </a:fmtScheme>
  </a:themeElements></a:theme>`;
}

function masterXml(): Xml {
  const style = (font: 'mj' | 'mn') =>
    xml`<a:lvl1pPr><a:defRPr sz="1800"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+${font}-lt"/><a:ea typeface="+${font}-ea"/></a:defRPr></a:lvl1pPr>`;
  return xml`<p:sldMaster ${ROOT}>
    ${canvas((['title', 'ftr', 'sldNum'] as const).map(definePlaceholder), { background: colours.white })}
    <p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>
    <p:sldLayoutIdLst><p:sldLayoutId id="${MASTER_ID + 1}" r:id="rId1"/><p:sldLayoutId id="${MASTER_ID + 2}" r:id="rId2"/></p:sldLayoutIdLst>
    <p:txStyles><p:titleStyle>${style('mj')}</p:titleStyle><p:bodyStyle>${style('mn')}</p:bodyStyle><p:otherStyle>${style('mn')}</p:otherStyle></p:txStyles>
  </p:sldMaster>`;
}

/** Its chart or picture, if it has one, is linked as `rId2`. */
export interface Slide {
  shapes: Shape[];
  link?: Part | undefined;
}

export interface Page extends Slide {
  title: string;
  notes?: string[];
}

/** A 16:9 presentation whose first slide is its cover. */
export function presentation(slides: Slide[], words: Words): Part {
  const theme: Part = { kind: 'theme', path: 'ppt/theme/theme1.xml', content: themeXml() };
  const master: Part = {
    kind: 'slideMaster',
    path: 'ppt/slideMasters/slideMaster1.xml',
    content: masterXml(),
  };
  const layout = (number: number, type: string, content: Xml): Part => ({
    kind: 'slideLayout',
    path: `ppt/slideLayouts/slideLayout${number}.xml`,
    content: xml`<p:sldLayout ${ROOT} type="${type}" preserve="1">${content}<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sldLayout>`,
    links: [master],
  });
  const coverShapes = [
    rectangle({ x: 80, y: 284, width: 72, height: 4 }, { fill: colours.accent }),
    ...(['ctrTitle', 'subTitle'] as const).map(definePlaceholder),
  ];
  const pageShapes = [
    rectangle({ ...SLIDE, height: 8 }, { fill: colours.navy }),
    ...(['title', 'ftr', 'sldNum'] as const).map(definePlaceholder),
  ];
  const coverCanvas = canvas(coverShapes, { name: words('document.cover'), background: colours.navy });
  const cover = layout(1, 'title', coverCanvas);
  const page = layout(2, 'titleOnly', canvas(pageShapes, { name: words('document.content') }));
  master.links = [cover, page, theme];

  const slideParts = slides.map(({ shapes, link }, index): Part => ({
    kind: 'slide',
    path: `ppt/slides/slide${index + 1}.xml`,
    content: () => [
      xml`<p:sld ${ROOT}>${canvas(shapes)}<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sld>`.markup,
    ],
    links: [index === 0 ? cover : page, ...(link ? [link] : [])],
  }));
  return {
    kind: 'presentation',
    path: 'ppt/presentation.xml',
    content: xml`<p:presentation ${ROOT}>
      <p:sldMasterIdLst><p:sldMasterId id="${MASTER_ID}" r:id="rId1"/></p:sldMasterIdLst>
      <p:sldIdLst>${slides.map((_, index) => xml`<p:sldId id="${256 + index}" r:id="rId${index + 2}"/>`)}</p:sldIdLst>
      <p:sldSz cx="${emu(SLIDE.width)}" cy="${emu(SLIDE.height)}"/><p:notesSz cx="6858000" cy="9144000"/>
    </p:presentation>`,
    links: [
      master,
      ...slideParts,
      theme,
      { kind: 'presProps', path: 'ppt/presProps.xml', content: xml`<p:presentationPr ${ROOT}/>` },
    ],
  };
}
