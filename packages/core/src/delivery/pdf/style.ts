import { StyleSheet } from '@react-pdf/renderer';

export const INK = '#161B23';
export const MUTED = '#5A6473';
export const RULE = '#E3E6EB';
export const SUBTLE = '#F3F5F7';
export const DEFAULT_ACCENT = '#0B6E87';

export const styles = StyleSheet.create({
  page: {
    paddingTop: 44,
    paddingBottom: 56,
    paddingHorizontal: 46,
    fontSize: 9,
    color: INK,
  },
  footer: {
    position: 'absolute',
    bottom: 26,
    left: 46,
    right: 46,
    flexDirection: 'row',
    justifyContent: 'space-between',
    fontSize: 7.5,
    color: MUTED,
  },
  title: { fontSize: 17, fontWeight: 600, marginBottom: 8 },
  heading: { fontSize: 10.5, fontWeight: 600, marginTop: 15, marginBottom: 6 },
  prose: { fontSize: 9, lineHeight: 1.45 },
  muted: { color: MUTED },
  strong: { fontWeight: 600 },
  row: { flexDirection: 'row', alignItems: 'center', gap: 8 },
  ruled: { paddingVertical: 4.5, borderBottomWidth: 0.5, borderBottomColor: RULE },
  box: { padding: 8, borderRadius: 4, backgroundColor: SUBTLE },
  fill: { flex: 1 },
});
