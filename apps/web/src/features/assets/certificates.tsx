import { capitalised } from '../../ui/format.ts';

export const statusLabel = (status: string): string => capitalised(status.toLowerCase());
