import { applySkip, planSkip, skipEffect } from '../../shared/operations/actions/skip.ts';
import { changeCommand, type ChangeOptions, wholeNumber } from '../options.ts';
import type { Session } from '../session.ts';
import { itemList } from '../text.ts';

export function skipCommand(session: Session) {
  const { words, sentence } = session;
  return changeCommand(session, 'skip', 'one')
    .argument('<pkid>', words('cli.option.pkid'), wholeNumber)
    .action((pkid: number, options: ChangeOptions) =>
      session.change(options, {
        plan: async (app, company) => ({ items: await planSkip(app, company, pkid) }),
        planView: {
          lines: ({ items }) =>
            items.length > 0
              ? itemList(session, words('cli.resume.to-skip'), items, skipEffect)
              : [sentence('skip.nothing')],
          ok: ({ items }) => items.length > 0,
        },
        isEmpty: ({ items }) => items.length === 0,
        question: () => words('skip.confirm'),
        apply: (app, company, { items }) => applySkip(app, company, items, session.operator(company)),
        view: {
          lines: ({ skipped, missed }) => [
            ...itemList(session, words('console.state.skipped'), skipped, skipEffect),
            ...(missed.length > 0 ? [sentence('skip.missed')] : []),
          ],
          ok: ({ missed }) => missed.length === 0,
        },
      }),
    );
}
