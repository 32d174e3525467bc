import { createHash } from 'node:crypto';
import type { HttpResponseInit } from '@azure/functions';
import { Html, html, type HtmlPart } from '../../html.ts';
import { type Language, wordsIn } from '../../messages/message.ts';
import { styles } from './styles.ts';

export interface Page {
  title: string;
  /** The pages above this one. A company's page that gives none is right under the company. */
  parents?: [label: string, href: string][];
  /** The pages of its company. */
  tabs?: { label: string; href: string; current: boolean }[];
  body: HtmlPart;
  status?: number;
  /** It holds a mail in a sandboxed frame, which inherits the page's policy and needs its own styles and pictures. */
  framesMail?: boolean;
}

const policy = [
  "default-src 'none'",
  `style-src 'sha256-${createHash('sha256').update(styles).digest('base64')}'`,
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
];

const mailPolicy = [
  ...policy.filter((rule) => !rule.startsWith('style-src')),
  "style-src 'unsafe-inline'",
  'img-src data:',
].join('; ');

const headers = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': policy.join('; '),
  'x-content-type-options': 'nosniff',
  // With no-referrer, a browser would hide the Origin of our own forms.
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
};

export function respond(
  { title, parents = [], tabs, body, status = 200, framesMail }: Page,
  language: Language = 'zh-TW',
  visitor = '',
): HttpResponseInit {
  const words = wordsIn(language);
  const breadcrumbs = parents.map(([label, href]) => html`<a href="${href}">${label}</a> › `);
  const { markup } = html`<!doctype html>
<html lang="${language === 'en' ? 'en' : 'zh-Hant-TW'}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${words('console.title', { title })}</title><style>${new Html(styles)}</style></head>
<body><header>${tabs && html`<a class="skip" href="#main">${words('console.skip-to-content')}</a>`}<div><a href="/console">${words('console.name')}</a>${visitor && html`<span>${visitor} <a href="/.auth/logout?post_logout_redirect_uri=/console">${words('console.sign-out')}</a></span>`}</div>
${tabs && html`<nav aria-label="${words('console.pages')}">${tabs.map(({ label, href, current }) => html`<a href="${href}" aria-current="${current ? 'page' : 'false'}">${label}</a>`)}</nav>`}</header>
<main id="main">${breadcrumbs.length > 0 && html`<nav aria-label="${words('console.breadcrumbs')}">${breadcrumbs}</nav>`}<h1>${title}</h1>
${body}</main></body></html>`;
  return {
    status,
    headers: framesMail ? { ...headers, 'content-security-policy': mailPolicy } : headers,
    body: markup,
  };
}

/** After a form, so that reloading the page does not send it again. */
export function redirect(location: string): HttpResponseInit {
  return { status: 303, headers: { ...headers, location } };
}

/** A file to save. Even an HTML file is never run as a page of the console. */
export function attachment(name: string, type: string, body: Buffer | string) {
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  const own = {
    'content-type': type,
    'content-disposition': `attachment; filename*=UTF-8''${encoded}`,
    'content-security-policy': "sandbox; default-src 'none'",
  };
  return { response: { status: 200, headers: { ...headers, ...own }, body } };
}
