import { Box, Paper } from '@mui/material';
import { type ReactNode, useMemo } from 'react';
import type { Asset } from '../../api/types.ts';
import { KeyValues } from '../../ui/key-values.tsx';
import { Section } from '../../ui/layout.tsx';
import { Mono, Muted } from '../../ui/text.tsx';
import { GeoCredit } from './geo-credit.tsx';
import { LazyMap } from './lazy-map.tsx';

export default function LocationSection({ asset }: { asset: Asset }): ReactNode {
  const geoip = asset.metadata?.geoip;
  const { lat, lng } = geoip ?? {};
  const points = useMemo(
    () =>
      typeof lat === 'number' && typeof lng === 'number'
        ? [{ assetId: asset.id, assetValue: asset.value, lat, lng }]
        : [],
    [asset.id, asset.value, lat, lng],
  );
  if (!geoip)
    return (
      <Section title="Location">
        <Muted>Asset geolocation data has not yet been collected or found.</Muted>
      </Section>
    );

  return (
    <Section title="Location" actions={<GeoCredit asset={asset} />}>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: points.length > 0 ? '1fr 1fr' : '1fr',
          gap: 2,
          alignItems: 'start',
        }}
      >
        <KeyValues
          items={{
            Place: [geoip.postalCode, geoip.city, geoip.region, geoip.country].filter(Boolean).join(', '),
            'Time zone': geoip.timezone,
            'Autonomous system': [geoip.asn && `AS${geoip.asn}`, geoip.asName].filter(Boolean).join(' '),
            'AS domain': geoip.asDomain,
            'AS type': geoip.asType,
            Route: geoip.asRoute && <Mono>{geoip.asRoute}</Mono>,
            ISP: geoip.isp,
            Connection: geoip.connectionType,
          }}
        />
        {points.length > 0 && (
          <Paper variant="outlined" sx={{ overflow: 'hidden' }}>
            <LazyMap points={points} height={220} />
          </Paper>
        )}
      </Box>
    </Section>
  );
}
