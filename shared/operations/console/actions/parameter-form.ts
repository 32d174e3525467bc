import { withWeekday } from '../../../calendar/days.ts';
import { commonParameters, type ParameterKey } from '../../../calendar/declaration.ts';
import { toMessage } from '../../../faults.ts';
import { html, type HtmlPart } from '../../../html.ts';
import { type Language, render, say, wordsIn } from '../../../messages/message.ts';
import { showWallTime } from '../../../platform/time/wall-time.ts';
import { type DraftEvent, draftEvent } from '../../schedule/draft-event.ts';
import type { Page } from '../page.ts';
import { companyPath, facts, notice, option } from '../parts.ts';
import type { Visit } from '../route.ts';
import { findingSections } from './tools.ts';

/** Built from the tasks' declarations. Its values are posted, since one may be a password. */
export async function parameterForm({ app, company, words, query, form }: Visit): Promise<Page> {
  const { language } = company;
  const path = `${companyPath(company)}/parameters`;
  const task = app.tasks.offered.find(({ 執行方法 }) => 執行方法 === query.get('task'));
  const keys = Object.entries<ParameterKey>({ ...task?.parameters, ...commonParameters });
  const values = Object.fromEntries(keys.map(([key]) => [key, form.getAll(`key.${key}`).join(',').trim()]));
  const 通知帳號 = form.get('通知帳號') ?? '';
  const draft = form.has('check') && (await draftEvent(app, company, task, values, 通知帳號));

  const choices = [
    option('', task?.執行方法, words('form.notification')),
    app.tasks.offered.map(({ 執行方法 }) => option(執行方法, task?.執行方法)),
  ];
  return {
    title: words('form.title'),
    body: html`${draft && result(draft, language)}<section><form action="${path}"><label>${words('form.task')} <select name="task">${choices}</select></label><button class="plain">${words('form.change-task')}</button></form></section>
<section><form method="post" class="fields" autocomplete="off">${keys.map(([key, declared], index) => field(key, declared, values[key] ?? '', `key${index}`, language))}
${task && html`<div><label for="account">通知帳號</label><input id="account" name="通知帳號" value="${通知帳號}" aria-describedby="account-hint"><small id="account-hint">${words('form.about-account')}</small></div>`}
<button name="check">${words('form.check')}</button></form></section>`,
  };
}

function field(key: string, declared: ParameterKey, value: string, id: string, language: Language): HtmlPart {
  const { type, required, default: fallback, description } = declared;
  const words = wordsIn(language);
  const name = `key.${key}`;
  const label = required ? words('form.required', { key }) : key;
  const choices = type.kind === 'flag' ? ['Y', 'N'] : type.choices;
  const hints = [
    render(toMessage(description), language),
    !choices && words('parameter.accepted', { accepted: type.accepted }),
    fallback && words('form.default', { value: fallback }),
  ];
  const hint = html`<small id="${id}-hint">${hints.map((text) => text && html`<span>${text}</span>`)}</small>`;
  if (type.kind === 'choices')
    return html`<fieldset aria-describedby="${id}-hint"><legend>${label}</legend>${choices?.map((choice) => html`<label><input type="checkbox" name="${name}" value="${choice}" ${value.split(',').includes(choice) && 'checked'}> ${choice}</label>`)}${hint}</fieldset>`;

  const shared = html`id="${id}" name="${name}" aria-describedby="${id}-hint"`;
  const control = choices
    ? html`<select ${shared}>${[...(required ? [] : ['']), ...choices].map((choice) => option(choice, value))}</select>`
    : html`<input ${shared} value="${value}">`;
  return html`<div><label for="${id}">${label}</label>${control}${hint}</div>`;
}

function result({ columns, findings, schedule }: DraftEvent, language: Language): HtmlPart {
  const words = wordsIn(language);
  const problems = findingSections(findings, language);
  if (findings.some(({ severity }) => severity === 'error'))
    return [notice(say('form.refused'), language, true), problems];
  const { 參數, ...others } = columns;
  const dates = schedule?.occurrences.map(
    ({ at, runs, cause }) =>
      html`<li>${render(withWeekday(at), language)} ${!runs && html`<span class="badge">${words('form.left-out')}</span>`} <small>${render(cause ?? '', language)}</small></li>`,
  );
  return html`${notice(say('form.accepted'), language)}${problems}<section><h2><label for="text">參數</label></h2><textarea id="text" rows="4" readonly>${參數}</textarea>${facts({ ...others, 預定時間: showWallTime(others.預定時間) })}
${schedule && html`<h2>${render(schedule.reading ?? '', language)}</h2>${schedule.remarks.map((remark) => html`<p>${render(remark, language)}</p>`)}<ul>${dates}</ul>`}</section>`;
}
