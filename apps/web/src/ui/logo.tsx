import { PRODUCT_NAME } from '@foreshore/shared/product';
import type { ReactNode } from 'react';
import { useBrand } from '../api/instance.ts';
import { Row } from './layout.tsx';
import { Truncated } from './text.tsx';

export const OWN_LOGO = '/favicon.svg';

/** Blank until the brand is known, so that a provider's customers never glimpse another name. */
export function Logo(): ReactNode {
  const brand = useBrand();
  const isOwn = brand?.name === PRODUCT_NAME;
  const image = brand?.logo ?? (isOwn && OWN_LOGO);
  // A logo with no name of its own stands alone.
  const name = isOwn && brand.logo ? undefined : brand?.name;
  return (
    <Row sx={{ minHeight: 24, fontSize: 15, fontWeight: 650, letterSpacing: '-0.02em', color: 'text.primary' }}>
      {image && (
        <img
          src={image}
          alt={name ? '' : 'Home'}
          height={24}
          style={{ maxWidth: name ? 64 : 160, objectFit: 'contain' }}
        />
      )}
      <Truncated>{name}</Truncated>
    </Row>
  );
}
