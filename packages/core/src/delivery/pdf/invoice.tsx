import { dayName } from '@foreshore/shared/periods';
import { Image, Page, Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
/** @jsxRuntime automatic */
import type { InvoiceContent } from '../../commerce/billing/index.ts';
import { DEFAULT_ACCENT, styles } from './style.ts';
import { renderPdf, useFonts, Written } from './text.tsx';

function Block({ title, lines }: { title: string; lines: string[] }): ReactNode {
  return (
    <View style={styles.fill}>
      <Text style={[styles.muted, { marginBottom: 4 }]}>{title}</Text>
      <Written style={{ ...styles.prose, textAlign: 'left' }}>{lines.join('\n')}</Written>
    </View>
  );
}

function Invoice({ number, paidAt, brand, issuer, customer, ...payment }: InvoiceContent): ReactNode {
  const logo = brand.logo && /^data:image\/(png|jpeg)/.test(brand.logo) ? brand.logo : undefined;
  return (
    <Page size="A4" style={[styles.page, { fontFamily: useFonts().text }]}>
      <View style={[styles.row, { marginBottom: 24 }]}>
        {logo && <Image src={logo} style={{ height: 22 }} />}
        <Text style={[styles.strong, { fontSize: 12, color: brand.color ?? DEFAULT_ACCENT }]}>{brand.name}</Text>
      </View>
      <Text style={styles.title}>Invoice {number}</Text>
      <View style={[styles.row, { alignItems: 'flex-start', gap: 16, marginTop: 12, marginBottom: 28 }]}>
        <Block title="From" lines={issuer} />
        <Block title="To" lines={customer} />
        <Block title="Paid" lines={[dayName(paidAt), payment.method, payment.reference]} />
      </View>
      <View style={[styles.row, styles.ruled, styles.muted]}>
        <Text style={styles.fill}>Description</Text>
        <Text>Amount (USD)</Text>
      </View>
      <View style={[styles.row, styles.ruled]}>
        <Text style={styles.fill}>{payment.description}</Text>
        <Text>{payment.amount}</Text>
      </View>
      <View style={[styles.row, styles.strong, { paddingVertical: 6 }]}>
        <Text style={styles.fill}>Total paid</Text>
        <Text>{payment.amount}</Text>
      </View>
    </Page>
  );
}

export const renderInvoice = (content: InvoiceContent): Promise<Buffer> =>
  renderPdf(`Invoice ${content.number}`, content, <Invoice {...content} />);
