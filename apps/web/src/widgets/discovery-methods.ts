import { DISCOVERY_METHODS } from '@foreshore/shared/graph';

const NAMES: Partial<Record<string, string>> = DISCOVERY_METHODS;

export const methodName = (method: string): string => NAMES[method] ?? method;
