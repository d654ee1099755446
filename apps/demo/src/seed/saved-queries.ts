import type { Scene } from './scene.ts';

/** Some of the library for all customers, one query of Halcyon's own for each action, and a shared view. */
export async function saveQueries({ halcyon: { api } }: Scene): Promise<void> {
  const library = await api.savedQueries.library();
  for (const { description: _, ...terms } of library.slice(0, 3))
    await api.savedQueries.add({ ...terms, sharing: terms.issue ? 'shared' : 'all' });
  await api.savedQueries.add({ name: 'Out of support', query: 'end_of_life:true', tag: 'to replace' });
  await api.savedViews.save({
    table: 'Issues: open',
    name: 'Known to be exploited',
    filters: 'kev=1',
    isShared: true,
  });
}
