import { signatures } from "../../signature.ts";

/** How Go's network library refuses an address, before any call is made. */
export const addressSignatures = signatures({}, [
  {
    id: "call/bad-address",
    summary: "An address is not written as the program expects",
    says: [
      "unsupported protocol scheme",
      "first path segment in URL cannot contain colon",
      "missing protocol scheme",
      "No scheme supplied",
    ],
    message: "the URL has no `https://` or `http://` in front, or the setting that should hold it is empty",
    cures: { "give the whole URL with its scheme, and check that the variable it comes from is set": "" },
  },
  {
    id: "call/bad-address",
    says: ["address {address}: missing port in address", ": missing port in address"],
    message: "the address[[ {address}]] has no port, and the program expects `host:port`",
    cures: { "add the port, and check that the variable it comes from is set": "" },
  },
  {
    id: "call/bad-address",
    says: ["too many colons in address", "lookup tcp/… : <unknown port|Servname not supported>"],
    message: "the program expects plain `host:port`, and got a URL with a scheme, or an IPv6 address without brackets",
    cures: { "leave out the scheme and the path, and write IPv6 as `[ADDRESS]:PORT`": "" },
  },
  {
    id: "call/bad-address",
    says: [
      "<invalid control character in URL|in host name |invalid URL escape|net/url: invalid userinfo>",
      "invalid port … after host",
    ],
    when: ["parse "],
    message:
      "the URL has a character that it may not: a newline or space that came with the value, an unfilled variable, or a password's `#`, `/` or `%`",
    cures: { "encode a Secret's value with `echo -n`, and percent-encode a password": "" },
  },
  {
    id: "call/bad-address",
    says: [": cannot assign requested address", "<EADDRNOTAVAIL|AddrNotAvailable>"],
    message:
      "the address is not one of this machine's: a public address behind NAT is on no interface, and an earlier one may be gone",
    confirm: "ip -brief address",
    cures: { "use an address that an interface has; 0.0.0.0 works too, and opens the port on all of them": "" },
    cases: [
      {
        when: ["[::"],
        message: "the program uses an IPv6 address, and IPv6 is turned off here",
        cures: { "give it 127.0.0.1 or 0.0.0.0, or turn IPv6 on": "" },
      },
      {
        when: ["connect: cannot assign requested address"],
        message:
          "the caller has used up its local ports with many short connections, or calls from an address that is not one of this machine's",
        confirm: "ss -s; ip -brief address",
        cures: { "let the program reuse its connections, and correct the source address if one is set": "" },
      },
    ],
  },
  {
    id: "system/kernel-lacks",
    says: ["address family not supported by protocol"],
    message: "the program opens an IPv6 socket, and IPv6 is turned off in this kernel",
    confirm: "grep -o 'ipv6.disable=1' /proc/cmdline",
    cures: { "make it listen on IPv4 alone, or take `ipv6.disable=1` off the kernel's command line": "" },
  },
  {
    id: "setting/invalid",
    says: [": Link not found", "no such network interface"],
    message: "the network interface that is configured does not exist on this machine, where it has another name",
    confirm: "ip -brief link",
    cures: { "set the name that this machine's interface has, such as ens18 or enp0s8": "" },
  },
]);
