import { promisify } from 'node:util';
import { truncate } from '@foreshore/shared/text';

const MAX_CELL = 80;

/** Text from a scanned host must not move the cursor, reorder a line, or start one that a CI runner takes as a command. */
export const printable = (text: string): string => text.replaceAll(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, ' ');

export function table(header: string[], rows: string[][]): string {
  const lines = [header, ...rows].map((cells) => cells.map((cell) => truncate(printable(cell), MAX_CELL)));
  const widths = header.map((_, column) =>
    lines.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), 0),
  );
  return lines
    .map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

export const asJson = (value: unknown): string => JSON.stringify(value, null, 2);

/** Waits until a pipe has taken it all, since the process exits next. A reader that stops early, as `head` does, is no fault. */
export async function print(text: string): Promise<void> {
  process.stdout.on('error', () => {});
  const write = (done: (error?: Error | null) => void): boolean => process.stdout.write(`${text}\n`, done);
  await promisify(write)().catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}
