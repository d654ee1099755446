import type { ReactNode } from 'react';
import { useIsTrial } from '../../api/plan.ts';
import type { Input } from '../../api/types.ts';
import { ToggleFilter } from '../../ui/filters/index.ts';
import { useViewParams } from '../../ui/view-params.tsx';

/** The options of a forward trace, and the chips that set them. A server's issues sit on its ports, so those show. */
export function useForwardFilters(
  showsThirdParties: boolean,
): [Omit<Input<'assets', 'surface'>, 'rootAssetID'>, ReactNode] {
  const params = useViewParams();
  const isTrial = useIsTrial();
  const isOn = (name: string, usually: boolean): boolean =>
    usually ? params.text(name) !== '0' : params.flag(name) === true;
  return [
    {
      excludeCandidates: true,
      excludeFalsePositives: true,
      excludeInactive: !isTrial && isOn('active', true),
      excludeDependencies: !isOn('thirdParties', showsThirdParties),
      excludeAssetType: isOn('ports', true) ? undefined : ['port'],
    },
    <>
      {!isTrial && <ToggleFilter isOnByDefault name="active" label="Active only" />}
      <ToggleFilter isOnByDefault name="ports" label="Ports" />
      <ToggleFilter isOnByDefault={showsThirdParties} name="thirdParties" label="Third parties" />
    </>,
  ];
}
