import type { FeatureCollection, MultiPolygon, Polygon, Position } from 'geojson';
import { feature } from 'topojson-client';
import countriesUrl from 'world-atlas/countries-110m.json?url';

type GeometryCollection = Extract<Parameters<typeof feature>[1], { type: 'GeometryCollection' }>;

const ANTARCTICA = '010';

/** A ring that crosses the antimeridian would be drawn as a band around the world, so it carries on past 180°. */
function unwrap(ring: Position[]): void {
  let previous = ring[0]?.[0] ?? 0;
  for (const point of ring) {
    const [longitude = 0] = point;
    previous = point[0] = longitude - 360 * Math.round((longitude - previous) / 360);
  }
}

/** Country outlines from the console's own files: the map asks no other server for anything. */
export async function loadCountries(): Promise<FeatureCollection> {
  const topology = (await (await fetch(countriesUrl)).json()) as Parameters<typeof feature>[0];
  const { features } = feature(topology, topology.objects.countries as GeometryCollection) as FeatureCollection<
    Polygon | MultiPolygon
  >;
  for (const { geometry } of features) {
    for (const ring of geometry.type === 'Polygon' ? geometry.coordinates : geometry.coordinates.flat()) unwrap(ring);
  }
  return { type: 'FeatureCollection', features: features.filter(({ id }) => id !== ANTARCTICA) };
}
