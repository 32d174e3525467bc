import { html, type HtmlPart } from '../../html.ts';
import { type Visit, wholeNumber } from './route.ts';

const PAGE_SIZE = 50;
const LAST_PAGE = 1_000_000;

/** The part of a list that the address asks for. `key` tells two lists of one page apart. */
export function paging({ query, words }: Visit, key = 'page', size = PAGE_SIZE) {
  const page = Math.min(wholeNumber(query.get(key)) || 1, LAST_PAGE);
  const link = (to: number, rel: string, label: string) => {
    const changed = new URLSearchParams(query);
    changed.set(key, String(to));
    return html`<a rel="${rel}" href="?${changed.toString()}">${label}</a>`;
  };
  return {
    skip: (page - 1) * size,
    size,
    links: (more: boolean): HtmlPart =>
      (more || page > 1) &&
      html`<p class="paging">${page > 1 && link(page - 1, 'prev', words('console.previous'))}<span>${words('console.page', { page })}</span>${more && link(page + 1, 'next', words('console.next'))}</p>`,
  };
}
