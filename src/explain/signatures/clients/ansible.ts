import { signatures } from "../../signature.ts";

/** Ansible's kubernetes.core modules, which run on the task's host. */
export const ansibleSignatures = signatures({ from: "Ansible", causes: ["client-fails"] }, [
  {
    id: "kubectl/no-such-file",
    says: [
      "Error accessing {path}. Does the file exist?",
      "Failed to load resource definition: [Errno 2] No such file or directory: {path}",
    ],
    message:
      "the module looks for `src` on the task's host, and {path} is not there: it is on the machine that runs Ansible, or the path is relative",
    cures: {
      "use `template:`, which is read where Ansible runs, or copy the file over first; or `delegate_to: localhost`": "",
    },
  },
  {
    id: "kubectl/not-installed",
    says: ["Failed to find required executable <helm|kubectl|kustomize> in paths"],
    message:
      "the module runs that program on the task's host, where it is not installed, or not on the PATH that `become` gives",
    cures: { "install it there, set `binary_path`, or run the task with `delegate_to: localhost`": "" },
  },
  {
    id: "api/wrong-namespace",
    says: ["Namespace is required for {version}.{kind}"],
    message: "the {kind} has no namespace, and unlike kubectl the dynamic client does not fill one in",
    cures: { "set `namespace` on the task, or in the object's metadata": "" },
  },
]);
