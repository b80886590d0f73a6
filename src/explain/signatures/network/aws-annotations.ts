import { signatures } from "../../signature.ts";

/** The AWS Load Balancer Controller, or AWS behind it, refuses what the annotations ask for. */
export const awsAnnotationSignatures = signatures({ from: "the controller", causes: ["unreachable"] }, [
  {
    id: "service/load-balancer-fails",
    says: ["<Load balancer|Target group|Listener> attribute key {key} is not recognized"],
    message: "the attribute `{key}` in the annotation is misspelt, or belongs to another type of load balancer",
    cures: {
      "correct it in the `load-balancer-attributes` or `target-group-attributes` annotation; ALBs and NLBs have different ones":
        "",
    },
  },
  {
    id: "service/load-balancer-fails",
    says: ["Failed build model due to … invalid CIDR address: {range}", "invalid inbound-cidrs settings on Ingress"],
    message:
      "`inbound-cidrs` or the source ranges hold {range|something}, which is no CIDR: a variable was not filled in, or an address lacks its /32",
    cures: { "write the ranges as CIDRs, separated by commas": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: [
      "Failed build model due to … unknown <scheme|targetType|IPAddressType|target type>",
      "<backend protocol|listen protocol|backend protocol version|healthCheckProtocol> must be within",
    ],
    message: "an annotation has a value that the controller does not know; the values are case-sensitive",
    cures: {
      "write `internet-facing` or `internal` as the scheme, `ip` or `instance` as the target type, and `HTTP` or `HTTPS` as the protocol":
        "",
    },
  },
  {
    id: "service/load-balancer-fails",
    says: ["Necessary annotations missing. Must include"],
    message:
      "the controller sees no scheme: the annotation is missing, or all annotations were lost because one is an unquoted number",
    cures: { "set alb.ingress.kubernetes.io/scheme, and quote every annotation's value": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["listener <does not exist|protocol non-SSL> for SSLRedirect port"],
    message: "`ssl-redirect` names a port that has no HTTPS listener",
    cures: { 'add `{"HTTPS": 443}` to alb.ingress.kubernetes.io/listen-ports, with a certificate': "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["Listener protocol HTTP is not supported with a target group with the protocol-version"],
    message:
      "an ALB carries gRPC and HTTP/2 to its targets only from an HTTPS listener, and this Ingress listens on plain HTTP",
    cures: { "list only HTTPS in alb.ingress.kubernetes.io/listen-ports, and give it a certificate": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["VPC {vpc} has no internet gateway"],
    message: "the load balancer is internet-facing, and its VPC has no internet gateway",
    cures: { "set the scheme annotation to `internal`, or attach a gateway and use public subnets": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["ELB requires at least {count} free IP addresses", "Not enough IP space available in {subnet}. ELB"],
    message:
      "a subnet of the load balancer is nearly full, usually with Pods' addresses; it needs eight free ones in each",
    cures: {
      "name other subnets in the `subnets` annotation, or free addresses by lowering the CNI's WARM_IP_TARGET": "",
    },
  },
  {
    id: "service/load-balancer-fails",
    says: ["Access Denied for bucket: {bucket}. Please check S3bucket permission"],
    message:
      "access logs are turned on, and the policy of the bucket {bucket} does not let Elastic Load Balancing write under that prefix",
    cures: {
      "allow s3:PutObject on PREFIX/AWSLogs/ACCOUNT/* for the log delivery service; the bucket must be in the same region":
        "",
    },
  },
  {
    id: "service/load-balancer-fails",
    says: [
      "count of EIP allocations ({addresses}) and subnets ({subnets}) must match",
      "Must have same number of EIP AllocationIDs ({addresses}) and SubnetIDs ({subnets})",
    ],
    message: "an NLB needs one Elastic IP for each subnet, and it has {addresses} for {subnets}",
    cures: {
      "list as many in `aws-load-balancer-eip-allocations`, or name fewer subnets in `aws-load-balancer-subnets`": "",
    },
  },
  {
    id: "service/load-balancer-fails",
    says: ["load balancer name cannot be longer than 32 characters"],
    message: "the `load-balancer-name` annotation is longer than the 32 characters that AWS allows",
    cures: { "shorten it, or leave it out": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["Failed deploy model due to … <WAFNonexistentItemException|WAFInvalidParameterException>"],
    message: "the web ACL in the annotation does not exist in this region and account, or is a CloudFront one",
    cures: {
      "put the ARN of a regional web ACL of the load balancer's region in alb.ingress.kubernetes.io/wafv2-acl-arn": "",
    },
  },
  {
    id: "ingress/health-check-fails",
    says: ["Target is in an Availability Zone that is not enabled for the load balancer"],
    message: "the load balancer has no subnet in the zone where these targets run, so it sends them nothing",
    cures: { "tag or name a subnet in every zone that has nodes, or keep the Pods in the load balancer's zones": "" },
  },
  {
    id: "ingress/missing-class",
    says: [
      "denied the request: invalid ingress class: IngressClass.networking.k8s.io {class} not found",
      "invalid ingress class: IngressClass.networking.k8s.io {class} not found",
    ],
    causes: ["refused", "unreachable"],
    message:
      "the IngressClass {class} does not exist, and the AWS Load Balancer Controller's webhook refuses any Ingress that names a missing one",
    confirm: "kubectl get ingressclasses",
    cures: {
      "name a class that exists, or install the controller of {class} with its IngressClass first; for alb, the chart's `createIngressClassResource` makes it":
        "",
    },
  },
  {
    id: "service/load-balancer-fails",
    says: ["ValidationError: Instance ID {target} is not valid", "The following targets are not valid instances"],
    when: ["<targetGroupBinding|registering targets|RegisterTargets>"],
    message: "the TargetGroupBinding registers Pods' addresses, and its target group is of type `instance`",
    cures: {
      "make the target group again with type `ip`, or set the binding's `targetType: instance` with a NodePort Service":
        "",
    },
  },
  {
    id: "service/load-balancer-fails",
    says: ["target groups cannot be associated with more than one load balancer"],
    message:
      "the target group still belongs to another load balancer, often the old one of an Ingress whose scheme or name was changed",
    cures: { "take it out of that load balancer's listeners, or give the Ingress a target group of its own": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["A rule can only have {count} condition values"],
    message:
      "an ALB rule takes {count} values in all, and the host, the path and the `conditions` annotation have more together",
    cures: { "spread them over several rules": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["invalid ingress group: groupName must"],
    message: "the `group.name` annotation is not a valid name",
    cures: { "use up to 63 lower-case letters, digits, dashes and dots": "" },
  },
  {
    id: "service/load-balancer-fails",
    says: ["Actions of type authenticate-{kind} are supported only on HTTPS listeners"],
    message:
      "the Ingress asks for a login, which the load balancer does only on HTTPS, and it has an HTTP listener that does not redirect",
    cures: { "give it a certificate, and add alb.ingress.kubernetes.io/ssl-redirect or listen on HTTPS only": "" },
  },
]);
