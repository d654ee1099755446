import { type Machine, under } from './machine.ts';
import { ssh } from './servers.ts';
import { landing, plain, script, secure, signIn } from './sites.ts';

export const SPARE_DOMAIN = 'halcyon-labs.example';

const CLINICS = { brand: 'Brightwell Clinics', colour: '#0f766e' };
const clinics = under('brightwell.example');
const LABS = { brand: 'Halcyon Labs', colour: '#4338ca' };
const labs = under(SPARE_DOMAIN);

/** The provider's second customer. */
export const BRIGHTWELL_MACHINES: Machine[] = [
  {
    address: '198.51.100.130',
    names: clinics('@', 'www'),
    serve: async ({ host, certificate }) =>
      secure(host, await certificate(), {
        headers: { Server: 'nginx/1.28.0' },
        pages: {
          '/': landing(CLINICS, 'Care close to home', 'Twelve clinics across London.', {
            'Book a visit': 'https://booking.brightwell.example/',
            Reception: 'mailto:reception@brightwell.example',
          }),
        },
      }),
  },
  {
    address: '198.51.100.131',
    names: clinics('booking'),
    age: 18,
    serve: async ({ host, certificate }) =>
      secure(host, await certificate({ validFrom: -70, validTo: 20 }), {
        headers: { Server: 'Apache/2.4.49 (Unix)' },
        pages: { '/': signIn(CLINICS, 'Appointments', script('/js/jquery-3.4.1.min.js')) },
      }).tcp(22, ssh('OpenSSH_9.3')),
  },
];

/** Nobody has added their domain, so that the visitor can. */
export const SPARE_MACHINES: Machine[] = [
  {
    address: '198.51.100.101',
    names: labs('@', 'www'),
    serve: async ({ host, certificate }) =>
      secure(host, await certificate(), {
        headers: { Server: 'nginx/1.28.0' },
        pages: { '/': landing(LABS, 'Ships that steer themselves', 'Research at Halcyon Freight.') },
      }),
  },
  {
    address: '198.51.100.102',
    names: labs('dev'),
    faults: { 'labs-env': { action: 'Remove the .env file', alertId: 'exposed-env-file' } },
    serve: ({ host, has }) =>
      host.http({
        headers: { Server: 'nginx/1.18.0' },
        pages: {
          '/': signIn(LABS, 'Route planner'),
          ...(has('labs-env') && { '/.env': plain('APP_ENV=development\nAPI_TOKEN=sample-token\n') }),
        },
      }),
  },
];
