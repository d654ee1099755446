import type { Exchange } from '../../evidence/capture.ts';
import { parseLiveMarkup } from '../../markup.ts';

const WANTED = new Set(['a', 'form', 'iframe', 'img', 'input', 'link', 'meta', 'script', 'title']);
const MAX_ELEMENTS = 2000;

export interface Element {
  name: string;
  attributes: Record<string, string>;
  /** What it loads, links or submits to. */
  url?: URL;
  /** The form that it stands in. */
  form?: Element;
  /** For a title. */
  text?: string;
}

const parsed = new WeakMap<Exchange, Element[]>();

export const isHtml = ({ body }: Pick<Exchange, 'body'>): boolean =>
  /^\s*<(?:!doctype html|head|body|title|h1|div|script|meta)\b|<html\b/i.test(body.slice(0, 1000));

function parse({ body, url: base }: Exchange): Element[] {
  const elements: Element[] = [];
  let form: Element | undefined;
  let title: Element | undefined;
  parseLiveMarkup(body, {
    onopentag(name, attributes) {
      if (!WANTED.has(name) || elements.length >= MAX_ELEMENTS) return;
      const target = attributes.src ?? attributes.href ?? attributes.action;
      const url = target !== undefined && URL.canParse(target, base) ? new URL(target, base) : undefined;
      elements.push({ name, attributes, url, form });
      if (name === 'form') form = elements.at(-1);
      if (name === 'title') title = elements.at(-1);
    },
    ontext(text) {
      if (title) title.text = (title.text ?? '') + text;
    },
    onclosetag(name) {
      if (name === 'form') form = undefined;
      if (name === 'title') title = undefined;
    },
  });
  return elements;
}

/** A page's elements of some kinds. It is parsed once, however many checks ask. */
export function elementsOf(page: Exchange, ...names: string[]): Element[] {
  const elements = parsed.get(page) ?? parse(page);
  parsed.set(page, elements);
  return elements.filter(({ name }) => names.includes(name));
}

export const urlsOf = (page: Exchange, ...names: string[]): URL[] =>
  elementsOf(page, ...names).flatMap(({ url }) => url ?? []);

export const pathOf = ({ pathname, search }: URL): string => pathname + search;
