import { html } from '../../../html.ts';
import { say } from '../../../messages/message.ts';
import { applySkip, planSkip, skipEffect } from '../../actions/skip.ts';
import { targetPath } from '../parts.ts';
import { targetIn, type Visit } from '../route.ts';
import { effects, type Offer } from './offer.ts';

export async function skipOffer(visit: Visit): Promise<Offer> {
  const { app, company, words, user } = visit;
  const target = targetIn(visit);
  const plan = await planSkip(app, company, target.pkid);
  return {
    title: words('action.skip'),
    body: effects(visit, plan, skipEffect) || html`<p>${words('skip.nothing')}</p>`,
    button: plan.length > 0 && words('action.confirm-skip'),
    seen: plan.map(({ lane, scheduledAt, series }) => [lane, scheduledAt, series]),
    isRecord: ({ state, lane, pkid }) =>
      state === 'skipped' && pkid === target.pkid && (lane === 'notify' || lane === 'autopilot'),
    apply: async () =>
      (await applySkip(app, company, plan, user)).missed.length > 0 ? say('skip.missed') : undefined,
    resultPath: () => targetPath(company, target),
  };
}
