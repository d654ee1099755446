const channelsOf = (colour: string): number[] => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

function luminanceOf(colour: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour)
    .map((channel) => channel / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's ratio between two `#rrggbb` colours, from 1 to 21. */
export function contrastOf(one: string, other: string): number {
  const levels = [one, other].map((colour) => luminanceOf(colour) + 0.05);
  return Math.max(...levels) / Math.min(...levels);
}

/** The colour that lies `share` of the way from one to the other. */
export function mix(from: string, to: string, share: number): string {
  const target = channelsOf(to);
  const mixed = channelsOf(from).map((channel, index) =>
    Math.round(channel + ((target[index] ?? 0) - channel) * share),
  );
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** A customer's colour, darkened or lightened no more than it takes to read as text on the background. */
export function readableOn(background: string, colour: string): string {
  const extreme = luminanceOf(background) > 0.18 ? '#000000' : '#ffffff';
  const shades = Array.from({ length: 20 }, (_, step) => mix(colour, extreme, step / 20));
  return shades.find((shade) => contrastOf(shade, background) >= 4.5) ?? extreme;
}
