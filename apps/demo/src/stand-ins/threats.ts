import type { IndicatorContent } from '@foreshore/lab';

/** A machine of the company's that has been broken into, and the server that commands it. */
export const INFECTED = '203.0.113.132';
export const CONTROLLER = { address: '192.0.2.66', port: 8443 };
export const BOT = '192.0.2.77';
const HIJACKED_RANGE = '192.0.2.96/28';

export const INDICATORS: IndicatorContent = {
  threatFox: [
    { value: `${CONTROLLER.address}:${CONTROLLER.port}`, malware: 'Cobalt Strike' },
    { value: `${INFECTED}:80`, malware: 'Cobalt Strike', threatType: 'payload_delivery' },
  ],
  feodo: [{ address: BOT, port: 443, malware: 'QakBot' }],
  urlhaus: ['https://blog.halcyon.example/wp-content/uploads/invoice.zip'],
  drop: [HIJACKED_RANGE],
};
