import type { RaisedIssue, ReadyQuery } from '@foreshore/shared/schemas/saved';

const ready = (name: string, query: string, description: string, issue: RaisedIssue | null = null): ReadyQuery => ({
  name,
  query,
  description,
  notify: ['email'],
  tag: null,
  issue,
});

/** A page belongs to both a host and a port, so queries about pages ask for the host, and a match is told once. */
export const READY_QUERIES: ReadyQuery[] = [
  ready(
    'New remote access',
    'type:port service:rdp,ssh,vnc,telnet,x11',
    'A port starts to offer a desktop or a shell.',
  ),
  ready(
    'Logins outside the CDN',
    'type:domain,ip login:true NOT cdn:*',
    'A login page that no CDN or cloud firewall stands before.',
    {
      name: 'Login page is not behind the CDN',
      rating: 'low',
      solution: 'Serve the site through the CDN, and let its server accept only the CDN.',
    },
  ),
  ready(
    'Certificates from a new issuer',
    'type:certificate new_issuer:true self_signed:false',
    'An authority that you have not used before: a new supplier, or a certificate that nobody ordered.',
  ),
  ready(
    'Databases and queues',
    'type:port (service:mysql,postgres,mssql,mongodb,redis,memcached,cassandra,kafka,amqp,zookeeper OR category:database)',
    'A data store answers to the internet, with or without a password.',
  ),
  ready(
    'VPNs and edge devices',
    'category:edge,remote-access NOT service:ssh,rdp,vnc',
    'The gateways that attackers try first when a new fault is published.',
  ),
  ready(
    'File transfer and sharing',
    'service:ftp,smb,rsync OR category:file-transfer',
    'Services through which files leave the company.',
  ),
  ready(
    'Admin and developer tools',
    'category:management,monitoring,development',
    'Control panels, dashboards and build servers, which rarely need to be public.',
  ),
  ready(
    'Test systems',
    'type:domain http_status:2xx value:dev.*,dev-*,*-dev.*,*.dev.*,test.*,test-*,*-test.*,*.test.*,*staging*,uat.*,*-uat.*,*sandbox*',
    'A site whose name says that it is not production answers to anyone.',
    {
      name: 'Test system is public',
      rating: 'low',
      solution: 'Put it behind a VPN or a login, or take it down.',
    },
  ),
  ready(
    'Default pages',
    'type:domain,ip title:"welcome to nginx","default page","iis windows server","it works","test page for"',
    'A web server that was installed and then forgotten.',
  ),
  ready(
    'Websites on unusual ports',
    'type:port service:http NOT port:80,443',
    'These are often side doors that no firewall rule or review has in mind.',
  ),
  ready(
    'Software out of support',
    'end_of_life:true',
    'An asset starts to run a version that gets no more fixes, or its version reaches that date.',
  ),
  ready(
    'Likely to be exploited',
    'epss:>0.5 kev:false',
    'An issue that EPSS expects to be exploited, before it is in KEV.',
  ),
];
