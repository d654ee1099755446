import type { ServerSide } from '@foreshore/ledger/schedule';
import type { Runtime } from '@foreshore/runtime';
import type { Probe, ProbeContext } from '@foreshore/scanner';
import type { Subject } from '@foreshore/shared/scanning/subject';
import { isInternal } from '@foreshore/shared/values/internal';

/** A probe that needs the installation's keys or feeds. It sends nothing to the asset, and never leaves the server. */
export interface ServerProbe<S extends Subject = Subject, Seen = unknown, Known = unknown, Earlier = unknown>
  extends Omit<Probe<S, Seen, Known, Earlier>, 'observe'>, ServerSide<S, Known, Seen, Earlier> {
  mode: 'passive';
  staysOnServer: true;
  observeOnServer(subject: S, context: ProbeContext<Known, Earlier>, runtime: Runtime): Promise<Seen>;
}

/** Registries and data sources know nothing of internal names and private addresses, and must not learn of them. */
export const defineServerProbe = <Seen, Known = undefined>(
  probe: Omit<ServerProbe<Subject, Seen, Known>, 'mode' | 'staysOnServer'>,
): ServerProbe<Subject, Seen, Known> => ({
  ...probe,
  mode: 'passive',
  staysOnServer: true,
  when: (subject) => !isInternal(subject.asset) && (probe.when?.(subject) ?? true),
});
