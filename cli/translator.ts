import { parseArgs } from 'node:util';
import {
  type MessageValue,
  render,
  say,
  isCode,
  type Language,
  languageOf,
  type Words,
} from '../shared/messages/message.ts';
import type { SettingValues } from '../shared/settings/settings.ts';

/** Turns messages into text in the user's language. Its functions can be taken out of it. */
export class Translator {
  readonly language: Language;

  constructor(language: Language) {
    this.language = language;
  }

  readonly show = (value: MessageValue): string => render(value, this.language);
  readonly words: Words = (code, ...values) => this.show(say(code, ...values));
  /** As `words`, with a full stop. */
  readonly sentence: Words = (code, ...values) => this.words('cli.sentence', { text: say(code, ...values) });

  /** The state of an item, a company or a delivery: the console's word in Chinese, and that of `--json` in English. */
  readonly showState = (state: string): string => {
    const code = `console.state.${state}`;
    return this.language !== 'en' && isCode(code) ? this.show({ code }) : state;
  };
}

/** `--lang` is read ahead of the other options, since their help and their errors are in that language. */
export function chooseLanguage(args: string[], env: SettingValues, systemLocale = ''): Language {
  const { lang } = parseArgs({ args, options: { lang: { type: 'string' } }, strict: false }).values;
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || systemLocale;
  return languageOf(String(lang)) ?? languageOf(locale) ?? 'en';
}
