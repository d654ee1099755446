import type { FeatureCollection } from 'geojson';
import type { StyleSpecification } from 'maplibre-gl';
import type { Scheme } from '../../ui/theme/colours.ts';

export interface MapPoint {
  assetId: string;
  assetValue: string;
  lat: number;
  lng: number;
  city?: string | null;
  country?: string | null;
}

const featuresOf = (points: MapPoint[]): FeatureCollection => ({
  type: 'FeatureCollection',
  features: points.map(({ assetId, lng, lat }) => ({
    type: 'Feature',
    properties: { assetId },
    geometry: { type: 'Point', coordinates: [lng, lat] },
  })),
});

export function mapStyle(scheme: Scheme, countries: FeatureCollection, points: MapPoint[]): StyleSpecification {
  const count = ['coalesce', ['get', 'point_count'], 1] satisfies ['coalesce', ['get', string], number];
  return {
    version: 8,
    sources: {
      countries: { type: 'geojson', data: countries },
      assets: { type: 'geojson', data: featuresOf(points), cluster: true, clusterRadius: 50, clusterMaxZoom: 14 },
    },
    layers: [
      { id: 'sea', type: 'background', paint: { 'background-color': scheme.surface } },
      { id: 'land', type: 'fill', source: 'countries', paint: { 'fill-color': scheme.border } },
      { id: 'borders', type: 'line', source: 'countries', paint: { 'line-color': scheme.surface, 'line-width': 0.6 } },
      {
        id: 'assets',
        type: 'circle',
        source: 'assets',
        paint: {
          'circle-color': ['step', count, scheme.accent, 100, scheme.tones.accent.text, 750, scheme.text],
          'circle-radius': ['step', count, 6, 2, 12, 100, 16, 750, 20],
          'circle-stroke-color': scheme.accent,
          'circle-stroke-opacity': 0.25,
          'circle-stroke-width': 4,
        },
      },
      {
        id: 'counts',
        type: 'symbol',
        source: 'assets',
        filter: ['has', 'point_count'],
        layout: {
          'text-field': ['get', 'point_count_abbreviated'],
          'text-font': ['Inter Variable'],
          'text-size': 12,
          'text-allow-overlap': true,
        },
        paint: { 'text-color': scheme.onAccent },
      },
    ],
  };
}
