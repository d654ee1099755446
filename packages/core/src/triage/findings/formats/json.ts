import { megabytes } from '@foreshore/shared/bytes';
import { messageOf, UserError } from '@foreshore/shared/errors';
import { plural } from '@foreshore/shared/text';
import { overLimit, unreadable } from '@foreshore/tables';
import { JSONParser } from '@streamparser/json';
import { z } from 'zod';
import type { TextReader } from './scan.ts';

const MAX_PART_LENGTH = megabytes(16);
const MAX_PART_TOKENS = 1_000_000;

/** Scanners leave fields out, or give them as null or in another type from one version to the next. */
export const lenient = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> => schema.optional().catch(undefined);
export const anyText = z.union([z.string(), z.number().transform(String)]).catch('');
export const anyTexts = z.union([z.array(anyText), z.string().transform((text) => [text])]).catch([]);

/** Hands over the values at some paths, and holds no others. Documents may follow each other, as in JSON Lines. */
export function jsonReader(paths: string[], take: (value: unknown, path: (string | number)[]) => void): TextReader {
  const parser = new JSONParser({ paths, keepStack: false, separator: '' });
  let [length, tokens, taken] = [0, 0, 0];
  parser.onToken = () => {
    if (++tokens > MAX_PART_TOKENS) throw overLimit('One result has more than 1,000,000 parts');
  };
  parser.onValue = ({ value, stack, key }) => {
    [length, tokens] = [0, 0];
    take(
      value,
      [...stack.map((parent) => parent.key), key].filter((part) => part !== undefined),
    );
    taken++;
  };

  function attempt(step: () => void, explain: (message: string) => string): void {
    try {
      step();
    } catch (error) {
      throw error instanceof UserError ? error : unreadable(explain(messageOf(error).slice(0, 200)));
    }
  }
  return {
    write(text) {
      if ((length += text.length) > MAX_PART_LENGTH) throw overLimit('One result is larger than 16 MB');
      attempt(
        () => parser.write(text),
        (message) => `The file is not valid JSON after ${plural(taken, 'result')}. ${message}`,
      );
    },
    end: () =>
      attempt(
        () => parser.end(),
        () => 'The file ends before its JSON does. The scan or the export was cut short.',
      ),
  };
}
