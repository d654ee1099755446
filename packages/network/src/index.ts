export type { DnsAnswer, DnsRecord, DnsRecordType, Resolver } from './dns/resolver.ts';
export { transferZone } from './dns/transfer.ts';
export { Forbidden, isExhaustion, isPortClosed, isTimeout, TimedOut } from './errors.ts';
export type { HttpClient, HttpRequest, HttpResponse } from './http/client.ts';
export { createNetwork, type Fetch, type Network, type NetworkPolicy } from './network.ts';
export { type Grant, isPrinterPort, type ScanNetwork } from './scan-network.ts';
export type { Conversation, ReadOptions } from './conversation.ts';
export type { TlsOptions } from './tls.ts';
export { systemTransport, type Transport } from './transport.ts';
