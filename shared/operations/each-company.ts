import { Fault, reasonOf } from '../faults.ts';
import type { Message } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';

export type PerCompany<Result> = { company: Company } & ({ result: Result } | { error: Message });

/** If `action` fails, the company gets an error of its own, which affects no other. */
export async function outcomeOf<Result>(
  company: Company,
  action: (company: Company) => Promise<Result>,
): Promise<PerCompany<Result>> {
  try {
    return { company, result: await action(company) };
  } catch (error) {
    return { company, error: reasonOf(error) };
  }
}

/** Asks all the companies at once. */
export const eachCompany = <Result>(companies: Company[], action: (company: Company) => Promise<Result>) =>
  Promise.all(companies.map((company) => outcomeOf(company, action)));

/** A company's result from an earlier step. Throws its error, so that the next step fails for it alone. */
export function resultOf<Result>(outcomes: PerCompany<Result>[], company: Company): Result {
  const outcome = outcomes.find((candidate) => candidate.company === company);
  if (!outcome) throw new Error(`${company.id} was not asked`);
  if ('error' in outcome) throw new Fault('item', outcome.error);
  return outcome.result;
}
