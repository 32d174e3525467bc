import { writeFile } from 'node:fs/promises';
import { type Html, html, type HtmlPart } from '../../../html.ts';
import { say } from '../../../messages/message.ts';
import { logoSize, pngAddress } from '../../../platform/logo.ts';
import { asSentence, byline, colours, stamp } from '../../display.ts';
import type { Heading } from '../../snapshot.ts';
import { styles } from './styles.ts';

/** Three bars on navy, 180 pixels square. Phones want a PNG for the home screen. */
const ICON =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAALQAAAC0AgMAAABAo+6hAAAACVBMVEUUME/////Ilj7MojEuAAAAN0lEQVR42u3KsQ0AIAgAMJ7kSa90IOECEzS2cyMAgGutYtu2bZ/bWWzbtn/bnWzbtm378Q0ADNjxcbAX0dBrCgAAAABJRU5ErkJggg==';

function homeScreenTags({ title }: Heading): Html {
  return html`<meta name="mobile-web-app-capable" content="yes">
<meta name="apple-mobile-web-app-capable" content="yes">
<meta name="apple-mobile-web-app-title" content="${title}">
<meta name="application-name" content="${title}">
<meta name="theme-color" content="${colours.navy}">
<link rel="apple-touch-icon" href="${ICON}">`;
}

function logoHtml({ logo, company }: Heading): HtmlPart {
  if (!logo) return undefined;
  const { width, height } = logoSize(logo, 180, 32);
  return html`<img src="${pngAddress(logo)}" alt="${company}" width="${width}" height="${height}" style="display:block;box-sizing:content-box;margin-bottom:10px;padding:5px 8px;border-radius:4px;background:#fff">`;
}

export function writePage(path: string, heading: Heading, device: 'desktop' | 'mobile', body: HtmlPart) {
  const page = html`<!doctype html>
<html lang="${heading.language === 'en' ? 'en' : 'zh-Hant-TW'}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="format-detection" content="telephone=no,date=no">
<title>${heading.title}｜${byline(heading)}</title>
<link rel="icon" href="${ICON}">
${device === 'mobile' && homeScreenTags(heading)}
<style>${styles(device)}</style>
</head>
<body class="${device}">
<header><div><div>${logoHtml(heading)}<h1>${heading.title}</h1><p>${byline(heading)}</p></div><p>${stamp(heading)}</p></div></header>
<main>${body}</main>
<footer>${asSentence(say('document.snapshot', { time: heading.generatedAt }), heading.language)}</footer>
</body>
</html>
`;
  return writeFile(path, page.markup);
}
