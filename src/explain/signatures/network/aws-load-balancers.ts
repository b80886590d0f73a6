import { noAwsRegion } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

const id = "service/load-balancer-fails";

/** The AWS Load Balancer Controller, and the cloud provider's older one. */
export const awsLoadBalancerSignatures = signatures({ from: "the controller", causes: ["unreachable"] }, [
  {
    id,
    says: [
      "Multiple <tagged|untagged> security groups found for instance",
      "<expect exactly|expected exactly|expect> one securityGroup tagged with",
    ],
    message: "exactly one of the node's security groups must carry the tag kubernetes.io/cluster/NAME",
    cures: { "remove that tag from all but one, or add it if none has it": "" },
  },
  {
    id,
    says: [
      "<A certificate must be specified for HTTPS listeners|no certificate found for host|none certificate found for host|CertificateNotFound|UnsupportedCertificate>",
      "Certificate ARN {arn} is not valid",
    ],
    message:
      "the HTTPS listener has no usable certificate; the load balancer takes an issued one from ACM in its own region, not from a Secret",
    cures: {
      "issue one for the host in the same region, and name it in `alb.ingress.kubernetes.io/certificate-arn`": "",
    },
  },
  {
    id,
    says: [
      "subnets count less than minimal required count",
      "<At least two subnets in two different Availability Zones must be specified|failed to resolve 2 qualified subnet>",
    ],
    message: "an ALB needs tagged subnets in at least two zones, each with eight free addresses",
    cures: {
      "tag one in a second zone with kubernetes.io/role/elb=1 (internal-elb for a private one), or list two in the `subnets` annotation":
        "",
    },
  },
  {
    id,
    says: ["<multiple subnets in same Availability Zone|cannot be attached to multiple subnets in the same>"],
    message: "a load balancer takes one subnet in each zone",
    cures: { "list or tag only one for each": "" },
  },
  {
    id,
    says: [
      "<couldn't auto-discover subnets|could not find any suitable subnets for creating the ELB|unable to resolve at least one subnet|unable to discover at least one subnet|retrieval of subnets failed to resolve>",
    ],
    yieldsTo: ["cloud/no-permission"],
    message:
      "the AWS controller finds no subnets that are tagged for this kind of load balancer; without the `scheme` annotation it looks for internal ones",
    cures: {
      "tag public subnets in two zones with kubernetes.io/role/elb=1, or private ones with kubernetes.io/role/internal-elb=1, or list them in the `subnets` annotation":
        "",
    },
  },
  {
    id,
    says: [
      "couldn't find all <subnets|securityGroups|security groups>",
      "<InvalidSubnetID.NotFound|InvalidGroup.NotFound|InvalidVpcID.NotFound|One or more security groups are invalid>",
    ],
    when: ["<model|ingress|load balancer|Reconciler>"],
    message:
      "a subnet or security group of the annotations is not in the controller's VPC, or the controller has the wrong VPC or region",
    cures: { "correct the ids (a name is the Name tag), and the chart's `vpcId` and `region`": "" },
  },
  {
    id: "ingress/needs-node-port",
    summary: "The cloud's load balancer cannot reach a ClusterIP Service",
    says: [
      "is type ClusterIP, expected NodePort",
      "minimum field value of 1, CreateTargetGroupInput.Port",
      "<TargetGroup port is empty|service type must be either NodePort or LoadBalancer|is not of type NodePort or LoadBalancer|unable to support instance target type with an unallocated NodePort>",
      "unable to find nodeport in any service",
      "Value 0 at port failed to satisfy constraint",
    ],
    message: "the load balancer sends traffic to node ports, and the Service is of type ClusterIP",
    cures: {
      "make it `type: NodePort`, or target the Pods: `alb.ingress.kubernetes.io/target-type: ip` on AWS, `cloud.google.com/neg: '{\"ingress\": true}'` on GKE":
        "",
    },
    cases: [
      {
        when: ["<kong|ingress-nginx|nginx-ingress|nginx ingress|traefik|contour|haproxy> … expected NodePort"],
        message: "GKE's own controller has taken an Ingress that was meant for another, because it names no class",
        cures: {
          "set `ingressClassName`, and for GKE also the annotation kubernetes.io/ingress.class, to the other controller's":
            "",
        },
      },
    ],
  },
  {
    id: "ingress/controller-without-metadata",
    summary: "The AWS controller cannot learn its VPC and region",
    says: [
      "failed to introspect <vpcID|region> from EC2Metadata",
      "<failed to get VPC ID|failed to fetch VPC ID from instance metadata>",
    ],
    causes: ["crash"],
    message:
      "the controller cannot read its VPC and region from the instance metadata: it runs on Fargate, or the nodes' hop limit of 1 keeps Pods out",
    cures: {
      "tell it both":
        "helm upgrade aws-load-balancer-controller eks/aws-load-balancer-controller -n kube-system --reuse-values --set region=REGION --set vpcId=VPC",
    },
  },
  {
    id,
    says: [
      "conflicting <scheme|subnets|securityGroups|sslPolicy|sslRedirect port|load balancer name|load balancer attributes|inbound-cidrs|tag>",
      "multiple ingress defined default backend",
    ],
    when: ["<Failed build model|Reconciler error>"],
    message: "Ingresses of one `group.name` share a load balancer, and their annotations disagree",
    cures: { "give the whole group the same value, or move this one to a group of its own": "" },
  },
  {
    id,
    says: ["<prefix|exact> path shouldn't contain wildcards"],
    message: "a path with `*` cannot be of type Prefix or Exact",
    cures: { "write `/` with `pathType: Prefix`, or keep `/*` with `ImplementationSpecific`": "" },
  },
  {
    id,
    says: ["<DuplicateLoadBalancerName|DuplicateTargetGroupName|A load balancer with the same name>"],
    message: "a load balancer of that name exists already, with other settings; a change of scheme needs a new one",
    cures: { "delete the old one, or change `load-balancer-name`; to share one, use `group.name`": "" },
  },
  {
    id,
    says: ["This AWS account currently does not support creating load balancers"],
    message: "AWS has not enabled load balancers for this account",
    cures: { "ask AWS Support to lift the restriction": "" },
  },
  {
    id,
    says: ["RulesPerSecurityGroupLimitExceeded"],
    message: "the nodes' security group has as many rules as it may, and each load balancer adds some",
    cures: { "raise that quota, list fewer source ranges, or share load balancers": "" },
  },
  {
    id,
    says: ["<cannot resolve pod ENI for pods|is not a valid IPv4 address within the VPC|are not within the VPC>"],
    message: "`target-type: ip` needs Pods with addresses of the VPC, and these have an overlay's",
    cures: { "use `target-type: instance` with a NodePort Service": "" },
  },
  {
    id,
    says: ["providerID is not specified for node"],
    message: "the controller finds instances by their Node's `spec.providerID`, which is empty",
    cures: { "run the AWS cloud controller manager, or start the kubelet with --provider-id=aws:///ZONE/INSTANCE": "" },
  },
  {
    id,
    says: ["unsupported load balancer affinity: ClientIP"],
    confidence: "certain",
    message: "AWS's load balancers do not take a Service with `sessionAffinity: ClientIP`",
    cures: {
      "set it to None, and keep sessions together with a cookie at the ingress or the target group's stickiness": "",
    },
  },
  {
    id,
    says: ["lookup <sts|ec2|elasticloadbalancing>.{region}.amazonaws.com … no such host"],
    derive: noAwsRegion,
    causes: ["unreachable", "dns-fails"],
    message: "{region} is not an AWS region: it is misspelt, or is a zone or a placeholder",
    cures: { "correct the chart's `region`, --aws-region or AWS_REGION": "" },
  },
  {
    id,
    says: ["Post https://<wafv2|waf-regional|shield>.{region}.amazonaws.com/: dial tcp"],
    message: "the controller cannot reach WAF or Shield from a private cluster",
    cures: { "give it a way out, or set the chart's `enableWaf`, `enableWafv2` and `enableShield` to false": "" },
  },
  {
    id,
    says: ["Failed <build|deploy> model due to … <send request failed|request send failed>"],
    message:
      "the controller cannot reach the AWS API: its `region` is misspelt, the cluster's DNS fails, or its subnet has no NAT gateway or endpoints",
    causes: ["unreachable", "dns-fails"],
    cures: {
      "check the chart's `region` and CoreDNS, and give private subnets a NAT gateway, or endpoints for sts, ec2 and elasticloadbalancing":
        "",
    },
  },
  {
    id: "service/load-balancer-left",
    summary: "What a load balancer left in the cloud cannot be deleted",
    says: [
      "failed to delete <securityGroup|targetGroup>: <timed out waiting for the condition|DependencyViolation|ResourceInUse>",
      "DependencyViolation while deleting load-balancer security group",
    ],
    causes: [],
    message:
      "the controller cannot delete its security or target group while a rule of another group, an interface or a listener refers to it, so the Ingress or Service keeps its finalizer",
    confirm: "aws ec2 describe-security-groups --filters Name=ip-permission.group-id,Values=GROUP_ID",
    cures: {
      "remove what refers to it, often a rule on the nodes' security group; dropping the finalizer instead leaves the group behind":
        "",
    },
  },
  {
    id: "service/load-balancer-left",
    from: "AWS",
    says: ["DependencyViolation … <has dependencies and cannot be deleted|has some mapped public address>"],
    causes: [],
    message:
      "the VPC or subnet is still in use, most often by load balancers and security groups that the cluster made for Services and Ingresses, or by the CNI's interfaces",
    confirm: "aws ec2 describe-network-interfaces --filters Name=vpc-id,Values=VPC_ID",
    cures: {
      "delete those by hand, and try again; next time delete Ingresses and LoadBalancer Services before the cluster":
        "",
    },
  },
  {
    id: "service/load-balancer-fails",
    says: ["<TooManyLoadBalancers|TooManyTargetGroups|TooManyRules|TooManyUniqueTargetGroupsPerLoadBalancer>:"],
    message:
      "the account has reached a quota of load balancers, target groups or rules; each Ingress gets a load balancer of its own unless it names a group",
    cures: {
      "delete unused ones, share one with `alb.ingress.kubernetes.io/group.name` or split a group that is full, or raise the quota":
        "",
    },
  },
  {
    id,
    says: ["kubernetes cluster name must be specified"],
    causes: ["crash"],
    confidence: "certain",
    message: "the controller runs without --cluster-name",
    cures: { "set the chart's `clusterName`, or that flag, to the EKS cluster's name": "" },
  },
  {
    id: "service/not-exposed",
    from: "the client",
    says: ["<Failed to connect to|connect to> internal-{rest}.elb.amazonaws.com port … timed out"],
    message: "the load balancer is internal, as the AWS controller makes it by default, so only the VPC reaches it",
    cures: {
      "if it is meant to be public, annotate the Ingress `alb.ingress.kubernetes.io/scheme: internet-facing`, and tag public subnets with kubernetes.io/role/elb=1":
        "",
    },
  },
  {
    id: "ingress/health-check-fails",
    from: "the client",
    says: ["<curl: (52) Empty reply from server|ERR_EMPTY_RESPONSE>"],
    when: [".elb.amazonaws.com"],
    is: "unreachable",
    confidence: "likely",
    message:
      "the load balancer has no healthy instance: the Service's selector or `targetPort` does not fit the Pods, or the nodes' security group keeps it out; a new one also needs some minutes",
    confirm: "kubectl get endpoints {-n}",
    cures: {
      "make the selector match the Pods' labels and `targetPort` the program's port, and let the load balancer in on the node port":
        "",
    },
  },
  {
    id: "ingress/missing-class",
    says: ["ingressClassParams.elbv2.k8s.aws {params} not found"],
    message: "the IngressClass names the IngressClassParams {params}, which does not exist",
    cures: { "create it, as the chart does, or take `parameters` out of the IngressClass": "" },
  },
  {
    id,
    says: ["missing actions.{action} configuration"],
    confidence: "certain",
    message:
      "a backend with the port `use-annotation` needs the annotation alb.ingress.kubernetes.io/actions.{action|NAME}, which the Ingress lacks",
    cures: {
      "add it, or name a real Service; to redirect to HTTPS, `alb.ingress.kubernetes.io/ssl-redirect: '443'` is enough":
        "",
    },
  },
  {
    id,
    says: ["failed to parse <listen-ports configuration|json annotation|stringMap annotation>"],
    confidence: "certain",
    message:
      "an annotation of the Ingress is not in the form that the controller reads: JSON with double quotes, or key=value pairs",
    cures: { 'write it in single quotes, such as \'[{"HTTP": 80}, {"HTTPS": 443}]\'': "" },
  },
  {
    id,
    says: ["Health check <interval must be greater than the timeout|timeout … must be smaller than the interval>"],
    confidence: "certain",
    message: "the health check's timeout is not shorter than its interval",
    cures: { "lower `healthcheck-timeout-seconds`, or raise `healthcheck-interval-seconds`": "" },
  },
]);
