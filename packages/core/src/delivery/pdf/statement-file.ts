import type { Brand } from '@foreshore/shared/schemas/branding';

/** What a campaign tells a customer who is clear. It is stored as JSON, so its times are text. */
export interface StatementContent {
  name: string;
  customer: string;
  brand: Brand;
  generatedAt: string;
  lookedFor: string;
  result: string;
  /** Those that run the product or had the check, and the number of all of them. */
  assets: { value: string; hostnames: string[]; evidence: string; wasAffected: boolean; seenAt?: string }[];
  assetsCount: number;
  hosts: { value: string; seenAt?: string }[];
  hasMoreHosts: boolean;
}

/** The PDF library and its fonts are large, so they load with the first statement. */
export async function statementFile(content: StatementContent): Promise<{ name: string; pdf: Buffer }> {
  const { renderStatement } = await import('./statement.tsx');
  return { name: `statement-${content.generatedAt.slice(0, 10)}.pdf`, pdf: await renderStatement(content) };
}
