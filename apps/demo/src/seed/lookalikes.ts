import { type Scene, until } from './scene.ts';

export async function findLookalikes(scene: Scene): Promise<void> {
  for (const { api } of [scene.halcyon, scene.brightwell]) {
    await api.lookalikes.search();
    await until(scene, 'the search for lookalikes', async () =>
      (await api.lookalikes.searches({})).data.every(({ state }) => state !== 'waiting'),
    );
  }
}
