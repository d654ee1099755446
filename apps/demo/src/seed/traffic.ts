import { ago, hours } from '@foreshore/shared/time';
import { BOT, CONTROLLER, INFECTED } from '../stand-ins/threats.ts';
import type { Scene } from './scene.ts';

const LOG_HOURS = 24 * 20;
const TCP = 6;
const UDP = 17;

type Flow = [from: string, to: string, port: number, everyHours: number, sinceHours?: number, protocol?: number];

const SERVICES = [
  ['198.51.100.10', 443],
  ['198.51.100.11', 443],
  ['198.51.100.12', 443],
  ['198.51.100.40', 443],
  ['203.0.113.130', 25],
  ['203.0.113.131', 443],
  ['203.0.113.133', 21],
] as const;

const FLOWS: Flow[] = [
  ...SERVICES.flatMap(([address, port], index) =>
    [0, 1, 2, 3].map((client): Flow => [`192.0.2.${130 + index * 4 + client}`, address, port, 2 + index + client * 5]),
  ),
  ['203.0.113.130', '192.0.2.25', 25, 3],
  ['203.0.113.129', '192.0.2.54', 53, 2, LOG_HOURS, UDP],
  ['203.0.113.140', '192.0.2.123', 123, 12, LOG_HOURS, UDP],

  [INFECTED, CONTROLLER.address, CONTROLLER.port, 1, 70],
  ['203.0.113.162', BOT, 443, 9, 120],
  ['192.0.2.99', '203.0.113.131', 22, 4, 200],
  ['192.0.2.101', '198.51.100.42', 6379, 7, 40],
];

/** An AWS VPC flow log of the last twenty days. */
function flowLog(): string {
  const lines = FLOWS.flatMap(([from, to, port, everyHours, sinceHours = LOG_HOURS, protocol = TCP], flow) =>
    Array.from({ length: Math.ceil(sinceHours / everyHours) }, (_, index) => {
      const start = Math.floor(ago(hours(index * everyHours)).getTime() / 1000) - 120 - flow * 97;
      // An outbound record keeps its source port, so a client that holds one gives one record.
      const sourcePort = 49_152 + flow;
      const packets = 4 + ((index * 7 + flow * 13) % 90);
      return `2 111122223333 eni-0a1b ${from} ${to} ${sourcePort} ${port} ${protocol} ${packets} ${packets * 830} ${start} ${start + 60} ACCEPT OK`;
    }),
  );
  return lines.join('\n');
}

export async function loadTraffic({ halcyon }: Scene): Promise<void> {
  await halcyon.api.traffic.importFile({ name: 'flows.log', file: flowLog() });
}
