import type { ReactNode } from 'react';
import { Row } from './layout.tsx';

export const Logo = (): ReactNode => (
  <Row sx={{ fontSize: 15, fontWeight: 650, letterSpacing: '-0.02em', color: 'text.primary' }}>
    <img src="/favicon.svg" alt="" width={24} height={24} />
    Foreshore
  </Row>
);
