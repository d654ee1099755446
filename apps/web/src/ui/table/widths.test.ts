import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shareWidth } from './widths.ts';

const wish = fc
  .record({
    bare: fc.integer({ min: 40, max: 900 }),
    badges: fc.nat(200),
    usual: fc.option(fc.integer({ min: 50, max: 350 }), { nil: undefined }),
    isName: fc.boolean(),
  })
  .map((one) => ({ ...one, natural: one.bare + one.badges }));

test('columns fit their table, and none is cut while another has room', () => {
  fc.assert(
    fc.property(
      fc.array(wish, { minLength: 1, maxLength: 7 }),
      fc.integer({ min: 1000, max: 2400 }),
      (wishes, room) => {
        const widths = shareWidth(wishes, room);
        const spare = widths.map((width, index) => width - wishes[index].natural);
        expect(widths.reduce((sum, width) => sum + width)).toBeLessThanOrEqual(room);
        expect(Math.min(...spare) >= 0 || Math.max(...spare) < wishes.length).toBe(true);
      },
    ),
  );
});
