export type { DnsAnswer, DnsRecord, DnsRecordType, Resolver } from './dns/resolver.ts';
export { transferZone } from './dns/transfer.ts';
export { Forbidden, isPortClosed, isTimeout, TimedOut } from './errors.ts';
export type { HttpClient, HttpRequest, HttpResponse } from './http/client.ts';
export { createNetwork, type Fetch, type Network, type NetworkPolicy } from './network.ts';
export type { Grant, ScanNetwork } from './scan-network.ts';
export type { Conversation, ReadOptions } from './conversation.ts';
export type { TlsOptions } from './tls.ts';
export { systemTransport, type Transport } from './transport.ts';
