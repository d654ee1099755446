const NAMES: Record<string, string> = {
  dns: 'DNS record',
  file: 'File',
  operator: 'Operator',
  location: 'Assigned to your own location',
  email: 'Work email',
  credentials: 'Cloud credentials',
};

export const verifiedBy = (method: string | null | undefined): string | undefined =>
  method ? (NAMES[method] ?? method) : undefined;
