/** How resolvers and their callers say that a name does not exist. */
export const NO_SUCH_NAME = [
  "lookup {name} on … :53: no such host",
  "lookup {name} on {server}: no such host",
  "<getaddrinfo ENOTFOUND|java.net.UnknownHostException:|could not translate host name|host not found in upstream|Could not resolve host:|wget: bad address|ping: bad address|nc: bad address|ping: unknown host|unable to resolve host address|server can't find|nslookup: can't resolve|Unknown MySQL server host|Unknown server host|No such host is known|getaddrinfo for> {name}",
  "{name} could not be resolved (3: Host not found)",
  "<HTTP|HTTPS>ConnectionPool(host={name}, port … <Name or service not known|Name does not resolve|No address associated with hostname>",
  "Failed to resolve {name} ([Errno -<2|5>]",
  "Error <-2|-5> connecting to {name}:",
  "<getaddrinfo failed for|Could not resolve hostname|Unable to resolve address:|failed to resolve host> {name}",
  "Couldn't resolve server {name} from bootstrap.servers",
];
export const PUBLIC_NAME =
  /\.(?:com|org|net|io|dev|sh|app|gov|edu|co|cloud|ai|ms|info|[a-z]{2}\.[a-z]{2}|de|cn|ru|fr|nl|uk)\.?(?::\d+)?$/;
