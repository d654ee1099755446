import { megabytes } from '@foreshore/shared/bytes';
import { overLimit, unreadable } from '@foreshore/tables';
import { SaxesParser } from 'saxes';
import type { TextReader } from './scan.ts';

const MAX_DEPTH = 50;
const MAX_PART_LENGTH = megabytes(16);
const MAX_PART_ELEMENTS = 300_000;

export interface XmlElement {
  name: string;
  attributes: Partial<Record<string, string>>;
  text: string;
  children: XmlElement[];
}

export const childrenOf = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  parent?.children.filter((child) => child.name === name) ?? [];

export const childOf = (parent: XmlElement | undefined, name: string): XmlElement | undefined =>
  parent?.children.find((child) => child.name === name);

export const textOf = (parent: XmlElement | undefined, name: string): string =>
  childOf(parent, name)?.text.trim() ?? '';

interface Handlers {
  /** Called when an element opens, with its attributes. */
  opened: Partial<Record<string, (attributes: XmlElement['attributes']) => void>>;
  /** Called with an element and all that is in it. Only these are held in memory, one at a time. */
  whole: Partial<Record<string, (element: XmlElement) => void>>;
}

/** The parser knows only XML's five entities, and loads nothing that a file refers to. */
export function xmlReader({ opened, whole }: Handlers): TextReader {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  let [depth, length, elements] = [0, 0, 0];
  let isEnding = false;

  parser.on('error', ({ message }) => {
    if (isEnding) throw unreadable('The file ends before its XML does. The scan or the export was cut short.');
    throw unreadable(`The file is not well-formed XML. ${message.slice(0, 200).replace(/^(\d+):\d+/, 'Line $1')}`);
  });
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) throw unreadable('The file declares XML entities, which are never expanded.');
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MAX_DEPTH) throw overLimit(`The file is nested more than ${MAX_DEPTH} levels deep`);
    if (open.length === 0) {
      [length, elements] = [0, 0];
      if (Object.hasOwn(opened, name)) opened[name]?.(attributes);
      if (!Object.hasOwn(whole, name)) return;
    }
    if (++elements > MAX_PART_ELEMENTS)
      throw overLimit(`One host or result has more than ${MAX_PART_ELEMENTS.toLocaleString('en')} elements`);
    const element = { name, attributes, text: '', children: [] };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  for (const event of ['text', 'cdata'] as const) {
    parser.on(event, (text: string) => {
      const element = open.at(-1);
      if (element) element.text += text;
    });
  }
  parser.on('closetag', () => {
    depth--;
    const element = open.pop();
    if (element && open.length === 0) whole[element.name]?.(element);
  });

  return {
    write(text) {
      if ((length += text.length) > MAX_PART_LENGTH) throw overLimit('One host or result is larger than 16 MB');
      parser.write(text);
    },
    end() {
      isEnding = true;
      parser.close();
    },
  };
}
