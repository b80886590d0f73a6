import { signatures } from "../../signature.ts";

/** Machines that a cloud makes, and that do not become nodes. */
export const managedNodeSignatures = signatures({ from: "EKS", causes: ["node-not-ready", "wait-fails"] }, [
  {
    id: "cloud/nodes-do-not-join",
    summary: "A node group's instances do not join the cluster",
    says: ["Instances failed to join the kubernetes cluster", "waiting for at least {count} nodes to join the cluster"],
    message:
      "the instances have no way out to the cluster's endpoint and the registry: their subnets lack a NAT gateway, a public address or VPC endpoints; otherwise their role is not admitted",
    cures: {
      "give their subnets a NAT gateway or VPC endpoints, allow 443 in the security group, and check the node role's policies, its access entry or aws-auth, and any custom user data":
        "",
    },
    cases: [
      {
        when: ["<custom AMI|ami_id|user data|user_data|userdata>"],
        message:
          "the user data most likely never tells the kubelet of the cluster; with a custom AMI, EKS does not add its bootstrap step",
        cures: {
          "run bootstrap.sh, or on AL2023 give a NodeConfig, in the user data; in Terraform's module, `enable_bootstrap_user_data = true`":
            "",
          "otherwise give the subnets a NAT gateway or VPC endpoints": "",
        },
      },
    ],
  },
  {
    id: "cloud/nodes-do-not-join",
    says: ["Unhealthy nodes in the kubernetes cluster"],
    message:
      "the nodes join and stay NotReady, because the VPC CNI is not installed before them or lacks AmazonEKS_CNI_Policy",
    confirm: "kubectl -n kube-system get pods -l k8s-app=aws-node",
    cures: {
      "install the vpc-cni add-on ahead of the node group (in Terraform's module, `before_compute = true`), and attach that policy":
        "",
    },
  },
  {
    id: "cloud/nodes-do-not-join",
    says: ["does not automatically assign public IP addresses to instances"],
    confidence: "certain",
    message: "the node group is in a public subnet that gives its instances no public address",
    cures: {
      "turn that on for the subnet, or use private subnets with a NAT gateway":
        "aws ec2 modify-subnet-attribute --subnet-id SUBNET --map-public-ip-on-launch",
    },
  },
  {
    id: "cloud/nodes-do-not-join",
    says: ["AsgInstanceLaunchFailures", "Client.InternalError: Client error on launch"],
    is: "node-not-ready",
    confidence: "likely",
    message:
      "EC2 does not launch the instances: a vCPU quota or the zone's capacity is used up, or Auto Scaling may not use the disk's KMS key",
    confirm: "aws autoscaling describe-scaling-activities --max-items 3",
    cures: { "raise the quota, add instance types or zones, or grant AWSServiceRoleForAutoScaling the key": "" },
    cases: [
      {
        when: ["<VcpuLimitExceeded|vCPU capacity than your current vCPU limit|MaxSpotInstanceCountExceeded>"],
        message: "the account's quota of vCPUs or spot instances in this region is used up",
      },
      {
        when: [
          "<InsufficientInstanceCapacity|UnfulfillableCapacity|not supported in your requested Availability Zone>",
        ],
        message: "the zone has no capacity for this instance type",
      },
      {
        when: ["<Client error on launch|InvalidKMSKey>"],
        message: "Auto Scaling may not use the KMS key that encrypts the nodes' disks",
      },
    ],
  },
  {
    id: "cloud/nodes-do-not-join",
    says: [
      "bootstrap.sh has been removed from AL2023",
      "/etc/eks/bootstrap.sh: No such file",
      "User data was not in the MIME multipart format",
      "no config found in chain",
      "could not find NodeConfig within UserData",
      "<CIDR|Apiserver endpoint|Certificate authority> is missing in cluster configuration",
    ],
    message:
      "the launch template's user data does not suit the AMI: managed groups need MIME multipart, and Amazon Linux 2023 a NodeConfig in place of bootstrap.sh",
    cures: { "rewrite it in that form, with the cluster's name, endpoint, CA and Service range": "" },
  },
  {
    id: "cloud/nodes-do-not-join",
    from: "AKS",
    says: [
      "<vmssCSE|VMExtensionProvisioningError> … exit status=<50|51|52>",
      "<OutboundConnFail|K8SAPIServerConnFail|K8SAPIServerDNSLookupFail>",
    ],
    message: "a firewall, NSG or route blocks the new node's outbound traffic, so it cannot reach mcr.microsoft.com",
    cures: {
      "allow AKS's required outbound addresses in the firewall, the NSG and the routes; with your own DNS servers, forward to 168.63.129.16 and link the private zone":
        "",
    },
    cases: [
      {
        when: ["<exit status=52|K8SAPIServerDNSLookupFail>"],
        message:
          "the node's DNS servers do not resolve the API server's name, as with custom DNS that does not forward to Azure's",
      },
      {
        when: ["<exit status=51|K8SAPIServerConnFail>"],
        message: "a firewall, NSG or route keeps the new node from the API server",
      },
    ],
  },
  {
    id: "cloud/nodes-do-not-join",
    from: "GKE",
    says: ["All cluster resources were brought up, but"],
    message:
      "the nodes run but do not register: their service account is disabled or lacks its role, or a firewall or route keeps them from the control plane and Google's APIs",
    cures: {
      "enable the account with roles/container.defaultNodeServiceAccount, turn on Private Google Access, and allow egress on 443":
        "",
    },
  },
  {
    id: "cloud/nodes-do-not-join",
    from: "cloud-init",
    says: ["Failed to run module scripts-user", "Failed running /var/lib/cloud/instance/scripts/"],
    is: "kubelet-down",
    confidence: "likely",
    message: "the machine's user data script failed before it had set the kubelet up",
    confirm: "sudo tail -n 100 /var/log/cloud-init-output.log | kubewhy explain",
    cures: { "mend the failing command in the user data, and replace the machine": "" },
  },
]);
