import { set } from '@ember/object';
import Service from '@ember/service';
import { HOST_TEXTS } from '../host/texts';

export interface Texts {
  [key: string]: string | Texts;
}

function flatten(texts: Texts, prefix = ''): [string, string][] {
  return Object.entries(texts).flatMap(([key, text]) =>
    typeof text === 'string' ? [[prefix + key, text]] : flatten(text, `${prefix}${key}.`),
  );
}

/** The page's own texts exist in every locale. Added ones exist only in theirs: English is no fallback. */
export default class Intl extends Service {
  locale = ['en-us'];
  private readonly hostTexts = new Map(flatten(HOST_TEXTS));
  private readonly addedTexts = new Map<string, string>();

  setLocale(locale: string): void {
    set(this as Intl, 'locale', [locale]);
  }

  addTranslations(locale: string, texts: Texts): void {
    for (const [key, text] of flatten(texts)) this.addedTexts.set(`${locale} ${key}`, text);
  }

  exists(key: string): boolean {
    return this.find(key) !== undefined;
  }

  t(key: string, values: Record<string, unknown> = {}): string {
    return (this.find(key) ?? `*%${key}%*`).replace(/\{(\w+)\}/g, (_, name: string) => {
      if (!(name in values)) throw new Error(`The text "${key}" needs a value for "${name}".`);
      return String(values[name]);
    });
  }

  private find(key: string): string | undefined {
    return this.addedTexts.get(`${this.locale[0]} ${key}`) ?? this.hostTexts.get(key);
  }
}
