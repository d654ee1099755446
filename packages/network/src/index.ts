export { createResolver, type DnsAnswer, type DnsRecord, type DnsRecordType, type Resolver } from './dns/resolver.ts';
export { type BrowserProxy, openBrowserProxy } from './browser-proxy.ts';
export { askServer, type ServerAnswer } from './dns/ask-server.ts';
export { transferZone } from './dns/transfer.ts';
export { Forbidden, isExhaustion, isPortClosed, isTimeout } from './errors.ts';
export type { HttpClient, HttpRequest, HttpResponse } from './http/client.ts';
export type { Connections } from './http/connections.ts';
export { NoResponse, startsHttp2 } from './http/exchange.ts';
export { timedKnock } from './knock.ts';
export {
  createNetwork,
  type Fetch,
  type Limits,
  type Network,
  type NetworkPolicy,
  type NetworkSeed,
} from './network.ts';
export { pack, unpack, unpackText } from './packing.ts';
export { receiveDatagrams } from './receive.ts';
export { type Grant, isPrinterPort, type ScanNetwork } from './scan-network.ts';
export type { Conversation, ReadOptions } from './conversation.ts';
export type { TlsOptions } from './tls.ts';
export type { Work } from './turnstile.ts';
export { systemTransport, type Transport } from './transport.ts';
export { DESCRIPTORS_FOR_FULL_SPEED, descriptorLimit } from './socket-budget.ts';
export { sourceAddressOf } from './source-address.ts';
export { isPublicAddress } from './guard.ts';
export { requireSafeServer } from './own-server.ts';
