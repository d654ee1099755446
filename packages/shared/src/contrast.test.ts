import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contrastOf, readableOn } from './contrast.ts';

const colour = fc.integer({ min: 0, max: 0xff_ff_ff }).map((value) => `#${value.toString(16).padStart(6, '0')}`);

test("contrast is WCAG's ratio", () => {
  expect(contrastOf('#000000', '#FFFFFF')).toBeCloseTo(21);
  expect(contrastOf('#ffffff', '#767676')).toBeCloseTo(4.54);
});

test('any colour is made readable on any background, and one that is readable stays as it is', () => {
  fc.assert(
    fc.property(colour, colour, (background, chosen) => {
      const shown = readableOn(background, chosen);
      expect(contrastOf(shown, background)).toBeGreaterThanOrEqual(4.5);
      expect(shown === chosen).toBe(contrastOf(chosen, background) >= 4.5);
    }),
  );
});
