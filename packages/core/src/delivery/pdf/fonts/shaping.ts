import type { Font, Glyph, GlyphRun } from 'fontkit';
import * as harfbuzz from 'harfbuzzjs';
import PDFDocument from 'pdfkit';

// react-pdf drops the offsets of marks, and loses its place where letters merge or change order. So for such scripts it
// only measures, with one stand-in for each character. HarfBuzz shapes each run, and PDFKit draws it.

interface StandIn extends Glyph {
  /** Its character's place in the run, which react-pdf reverses for right-to-left text. */
  index: number;
}

type Shaped = ReturnType<harfbuzz.Buffer['getGlyphInfosAndPositions']>;

const shapedFonts = new WeakSet();

const codePointsOf = (text: string): number[] => Array.from(text, (character) => character.codePointAt(0) ?? 0);

function shape(font: harfbuzz.Font, text: string): Shaped {
  const buffer = new harfbuzz.Buffer();
  buffer.addText(text);
  buffer.guessSegmentProperties();
  // A number is a run of its own, and reads from the left in every script.
  if (/\p{Nd}/u.test(text)) buffer.setDirection(harfbuzz.Direction.LTR);
  harfbuzz.shape(font, buffer);
  return buffer.getGlyphInfosAndPositions();
}

const positionOf = ({ xAdvance = 0, xOffset = 0, yOffset = 0 }: Partial<Shaped[number]>): GlyphRun['positions'][0] => ({
  xAdvance,
  yAdvance: 0,
  xOffset,
  yOffset,
});

/** The first character of each cluster takes the cluster's width. */
function measured(font: Font, text: string, shaped: Shaped): Partial<GlyphRun> {
  const widths = new Map<number, number>();
  for (const { cluster, xAdvance = 0 } of shaped) widths.set(cluster, (widths.get(cluster) ?? 0) + xAdvance);
  const glyphs = codePointsOf(text).map(
    (codePoint, index) => ({ id: font.glyphForCodePoint(codePoint).id, codePoints: [codePoint], index }) as StandIn,
  );
  return { glyphs, positions: glyphs.map(({ index }) => positionOf({ xAdvance: widths.get(index) })) };
}

function drawn(font: Font, shaped: Shaped): Partial<GlyphRun> {
  const glyphs = shaped.map(({ codepoint: id }) => font.getGlyph(id));
  const advanceWidth = shaped.reduce((sum, { xAdvance = 0 }) => sum + xAdvance, 0);
  return { glyphs, positions: shaped.map(positionOf), advanceWidth };
}

/** Has HarfBuzz lay out all that is set in a loaded font. `file` is the font's own. */
export function shapeWithHarfBuzz(font: Font, file: Uint8Array): void {
  const shaper = new harfbuzz.Font(new harfbuzz.Face(new harfbuzz.Blob(file)));
  // Only react-pdf gives a direction.
  font.layout = (text: string, ...options: unknown[]) =>
    (options.includes('ltr')
      ? measured(font, text, shape(shaper, text))
      : drawn(font, shape(shaper, text))) as GlyphRun;
  // A line's baseline follows its tallest font, so lines would be unevenly spaced.
  Object.defineProperty(font, 'ascent', { value: font.unitsPerEm });
  shapedFonts.add(font);
}

function drawRun(this: PDFKit.PDFDocument, standIns: StandIn[], _positions: unknown, x: number, y: number): void {
  const inOrder = standIns.toSorted((one, other) => one.index - other.index);
  // react-pdf takes letters apart, among them the vowel "am" of Thai and Lao, which NFC does not put together again.
  const text = String.fromCodePoint(...inOrder.flatMap(({ codePoints }) => codePoints))
    .normalize()
    .replaceAll(/\u0E4D\u0E32/g, '\u0E33')
    .replaceAll(/\u0ECD\u0EB2/g, '\u0EB3');
  // The marked text is what a reader copies. Poppler takes it to be in the order drawn, and finds it only in PDFKit's flipped space.
  const actual = inOrder[0] === standIns[0] ? text : Array.from(text).toReversed().join('');
  const flip = (): PDFKit.PDFDocument => this.save().transform(1, 0, 0, -1, 0, this.page.height);
  flip().markContent('Span', { actual });
  flip().text(text, x, y, { lineBreak: false, baseline: 'alphabetic', features: [] });
  this.restore().endMarkedContent().restore();
}

// react-pdf leaves the drawing of a run to the document's `glyphs`, if it has one. PDFKit is pinned to react-pdf's own copy.
Object.defineProperty(PDFDocument.prototype, 'glyphs', {
  configurable: true,
  get(this: Record<'_fontSource', object>) {
    return shapedFonts.has(this['_fontSource']) ? drawRun : undefined;
  },
});
