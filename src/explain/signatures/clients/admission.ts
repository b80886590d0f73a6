import { nearest } from "../../../finding/nearest.ts";
import { signatures } from "../../signature.ts";

const QUOTA = "kubectl describe resourcequota {quota} {-n}";

/** The object is valid, and something in the cluster objects to it. */
export const admissionSignatures = signatures({ from: "the API server", causes: ["refused"], confidence: "certain" }, [
  {
    id: "admission/missing-namespace",
    unless: ["namespace … deleted"],
    says: [
      "<error when creating|failed to create|create: failed|Error:|(NotFound):|message:> … namespaces {namespace} not found",
    ],
    is: "refused",
    confidence: "likely",
    message: "the namespace {namespace} does not exist",
    cures: {
      "create it first (Helm takes --create-namespace, Argo CD CreateNamespace=true), or correct the name or the context":
        "kubectl create namespace {namespace}",
    },
    cases: [
      {
        when: ["namespace/{created} created (server dry run)"],
        message:
          "a dry run on the server does not really create the namespace {namespace}, so the objects in it are refused",
        cures: { "create the namespace before the dry run": "kubectl create namespace {namespace}" },
      },
    ],
  },
  {
    id: "admission/missing-namespace",
    says: ["namespaces {namespace} not found"],
    unless: ["namespace … deleted"],
    derive: ({ text }) => (/namespaces "[a-z\d-]+" not found/.test(text) ? {} : undefined),
    isLastResort: true,
    confidence: "likely",
    message: "the namespace {namespace} does not exist",
    cures: { "create it first, or correct the name or the context": "kubectl create namespace {namespace}" },
  },
  {
    id: "admission/namespace-terminating",
    says: ["unable to create new content in namespace {namespace} because it is being terminated"],
    is: "stuck-deleting",
    message: "the namespace {namespace} is still being deleted, and takes nothing new",
    confirm: "kubectl get namespace {namespace} -o jsonpath='{.status.conditions}'",
    cures: {
      "wait until it is gone and create it again; if it is stuck, its conditions name the finalizer or the unavailable APIService to remove":
        "",
    },
  },
  {
    id: "admission/missing-service-account",
    says: [
      "error looking up service account {namespace}/{account}: serviceaccount",
      "service account {namespace}/{account} was not found, retry after",
    ],
    message: "the Pod runs as ServiceAccount {account}, which does not exist in {namespace}",
    cures: {
      "create it, or correct `serviceAccountName`; `default` appears by itself while the controller manager runs":
        "kubectl create serviceaccount {account} {-n}",
    },
    cases: [
      {
        when: ["serviceaccount default not found", "/default was not found, retry"],
        message:
          "the ServiceAccount `default` of {namespace} has not been created: the namespace or cluster is only seconds old, or the controller manager is not running",
        cures: { "wait a moment and retry; if it lasts, read the log of kube-controller-manager": "" },
      },
    ],
  },
  {
    id: "admission/missing-class",
    says: ["no PriorityClass with name {class} was found"],
    derive: ({ found, paste }) => {
      const known = [
        ...paste.rowsOf("PriorityClass").map(({ name }) => name),
        "system-cluster-critical",
        "system-node-critical",
      ];
      const near = nearest(found.class ?? "", known);
      return {
        near,
        system: near?.startsWith("system-") ? "system-cluster-critical and system-node-critical" : undefined,
      };
    },
    message: "the Pod is refused because no PriorityClass {class} exists[[; the nearest is {near}]]",
    confirm: "kubectl get priorityclass",
    cures: {
      "create the PriorityClass, or correct or remove `priorityClassName`":
        "kubectl create priorityclass {class} --value=1000",
      "[[the only built-in classes are {system}, which rank with the cluster's own components, so make two of your own; the higher Pod then preempts the lower, which is deleted]]":
        "",
    },
  },
  {
    id: "admission/missing-class",
    says: ["pod rejected: RuntimeClass {class} not found"],
    message: "the Pod names RuntimeClass {class}, which does not exist",
    cures: { "create the RuntimeClass, with a handler that the nodes' runtime has, or remove `runtimeClassName`": "" },
  },
  {
    id: "admission/quota-needs-resources",
    says: ["failed quota: {quota}: must specify {missing…}", "must specify <limits|requests>.<cpu|memory>"],
    also: ["for: {container}"],
    message:
      "ResourceQuota {quota|of the namespace} needs every container to state its resources, init containers and injected sidecars too[[: {missing}]]",
    confirm: QUOTA,
    cures: {
      "add those requests and limits[[ to `{container}`]], under `resources`": "",
      "or add a LimitRange to the namespace, whose defaults fill them in": "",
    },
  },
  {
    id: "admission/quota-exceeded",
    says: ["exceeded quota: {quota}, requested: {asked…}, used: {used…}, limited: {limit}", "exceeded quota: {quota}"],
    message: "ResourceQuota {quota} is full[[: {used} is used of {limit}, and this needs {asked}]]",
    confirm: QUOTA,
    cures: {
      "raise the quota, lower the requests and limits, or delete what is no longer needed":
        "kubectl edit resourcequota {quota} {-n}",
      "if only a rollout is stuck, the old Pods hold the room: set `maxSurge: 0` and `maxUnavailable: 1`": "",
    },
  },
  {
    id: "admission/quota-exceeded",
    says: ["is forbidden: user {user} cannot create more than {most} project"],
    message: "OpenShift limits how many projects {user} may have, and all {most} are used",
    cures: { "use the project that you have, or delete it and wait until it is gone": "oc projects" },
  },
  {
    id: "admission/limit-range",
    says: [
      "<maximum|minimum> {resource} usage per {scope} is {bound}",
      "{resource} max limit to request ratio per {scope} is {bound}",
    ],
    message: "a LimitRange in the namespace bounds {resource} per {scope} at {bound}, and this object is outside that",
    confirm: "kubectl describe limitrange {-n}",
    cures: { "bring the requests and limits within the range, or edit the LimitRange": "" },
  },
  {
    id: "admission/pod-security-warning",
    summary: "A Pod would break a Pod Security level that is only warned about",
    says: ["would violate PodSecurity {level}:{version}:"],
    severity: "note",
    message:
      "the object was accepted; its Pods fall short of the {level} level, which matters only where that is enforced",
    cures: { "to silence it, set the listed `securityContext` fields": "" },
  },
  {
    id: "admission/pod-security",
    says: [
      "violates PodSecurity {level}:{version}: … <host namespaces|hostPath volumes|hostPort|privileged (|non-default capabilities|restricted volume types>",
    ],
    message:
      "the namespace enforces the {level} Pod Security level, and this Pod needs privileges, capabilities or access to the host",
    cures: {
      "if it must have that, as node agents do, relax its namespace":
        "kubectl label namespace {namespace} pod-security.kubernetes.io/enforce=privileged --overwrite",
      "otherwise remove the listed settings from the Pod": "",
    },
  },
  {
    id: "admission/pod-security",
    says: ["violates PodSecurity {level}:{version}:", "is forbidden: violates PodSecurity {level}:"],
    message: "the namespace enforces the {level} Pod Security level, and the Pod lacks the settings that it asks for",
    cures: {
      'in each container\'s `securityContext`, set allowPrivilegeEscalation: false, runAsNonRoot: true, capabilities.drop: ["ALL"] and seccompProfile.type: RuntimeDefault':
        "",
      "or relax the namespace":
        "kubectl label namespace {namespace} pod-security.kubernetes.io/enforce=baseline --overwrite",
    },
  },
  {
    id: "admission/security-constraint",
    summary: "No SecurityContextConstraint or PodSecurityPolicy admits the Pod",
    says: [
      "unable to validate against any <security context constraint|pod security policy>",
      "PodSecurityPolicy: unable to admit pod",
    ],
    message:
      "the Pod asks for a user, group or privilege that no SCC or PodSecurityPolicy of its ServiceAccount allows",
    cures: {
      "remove the fixed `runAsUser` and `fsGroup` from its securityContext, so that the platform assigns them": "",
      "or let the ServiceAccount use a policy that allows it":
        "oc adm policy add-scc-to-user anyuid -z SERVICEACCOUNT {-n}",
    },
    cases: [
      {
        when: ["pod security policy: []", "unable to admit pod: []"],
        message: "PodSecurityPolicy is enforced, and the Pod's ServiceAccount may use no policy at all",
        cures: { "create a policy, and grant the ServiceAccount `use` on it with a Role and a RoleBinding": "" },
      },
      {
        when: ["<pod security policy|PodSecurityPolicy: unable>"],
        message: "the Pod asks for a user or privilege that no PodSecurityPolicy of its ServiceAccount allows",
        cures: { "remove the listed settings, or grant the ServiceAccount `use` on a policy that allows them": "" },
      },
      {
        when: [
          "<Privileged containers are not allowed|hostPath volumes are not allowed|Host network is not allowed|Host ports are not allowed|capability may not be added>",
        ],
        message:
          "the Pod needs privileges or access to the host, and its ServiceAccount may use only OpenShift's restricted SCC",
        cures: {
          "remove the listed settings, or grant the account the narrowest SCC that allows them; `privileged` gives it root on the nodes":
            "oc adm policy add-scc-to-user SCC -z SERVICEACCOUNT {-n}",
        },
      },
      {
        when: ["<must be in the ranges|is not an allowed group>"],
        message:
          "the Pod sets a fixed `runAsUser` or `fsGroup`, and OpenShift's restricted SCC allows only the namespace's own range of IDs",
      },
    ],
  },
  {
    id: "admission/security-constraint",
    says: [
      "<no providers available to validate pod request|SecurityContext.FSGroup is forbidden|SecurityContext.RunAsUser is forbidden>",
    ],
    message: "an old admission plugin refuses the Pod: PodSecurityPolicy without any policy, or SecurityContextDeny",
    cures: {
      "create a policy and bind it to the ServiceAccounts, or take the plugin out of kube-apiserver's --enable-admission-plugins":
        "",
    },
  },
  {
    id: "admission/protected-namespace",
    summary: "A system namespace cannot be deleted",
    says: ["this namespace may not be deleted"],
    message: "default, kube-system and kube-public cannot be deleted",
    cures: { "delete the objects in it instead": "" },
  },
  {
    id: "admission/missing-service-account",
    says: ["No API token found for service account"],
    message: "the ServiceAccount has no token, because the controller manager is down or has no signing key",
    cures: {
      "start kube-controller-manager with --service-account-private-key-file, and the API server with the matching --service-account-key-file":
        "",
    },
  },
  {
    id: "rbac/forbidden",
    says: ["cannot set blockOwnerDeletion if an ownerReference refers"],
    message: "the controller may not update the `finalizers` subresource of the owner, which this cluster requires",
    cures: { "add a rule to its role, with the resource OWNERS/finalizers and the verb update": "" },
  },
  {
    id: "admission/conflict",
    says: ["pod node label selector conflicts with its <namespace|project> node label selector"],
    message: "the Pod's `nodeSelector` contradicts the one that its namespace imposes",
    cures: {
      "change the Pod's, or the namespace's node-selector annotation": "kubectl get namespace {namespace} -o yaml",
    },
  },
  {
    id: "admission/quota-unknown",
    summary: "A ResourceQuota has not been counted yet",
    says: ["status unknown for quota: {quota}"],
    message:
      "the controller manager has not counted ResourceQuota {quota} yet: it is new, or the controller is stuck on an unavailable API",
    confirm: QUOTA,
    cures: {
      "retry shortly; if it lasts, mend or delete the APIService or conversion webhook that fails":
        "kubectl get apiservices",
    },
  },
  {
    id: "admission/pod-security-warning",
    says: ["existing pods in namespace {namespace} violate the new PodSecurity enforce level"],
    severity: "note",
    message: "the label is set; running Pods stay, but their replacements will be refused",
    cures: { "give them the listed `securityContext` fields before they restart": "" },
  },
  {
    id: "rbac/forbidden",
    says: ["You may not request a new project via this API"],
    message: "this OpenShift cluster does not let this user create projects",
    cures: { "ask an admin for a project, or for the role self-provisioner": "" },
  },
]);
