import { signatures } from "../../signature.ts";

/** GPUs that a node does not offer, or a container cannot use. */
export const gpuSignatures = signatures({ from: "the container", causes: ["app-fails", "not-started", "pending"] }, [
  {
    id: "runtime/no-gpu-library",
    says: [
      "<Incompatible strategy detected|No devices found. Waiting indefinitely|Detected non-NVML platform|Incompatible platform detected|invalid device discovery strategy>",
      "If this is a GPU node, did you <configure|set>",
    ],
    unless: ["Driver/library version mismatch"],
    message:
      "the device plugin does not see the NVIDIA driver: nvidia is not the default runtime, the container toolkit is missing, or this node has no GPU",
    confirm: "nvidia-smi; sudo crictl info | grep -i defaultRuntimeName",
    cures: {
      "install the container toolkit, make nvidia the default runtime, and restart containerd":
        "sudo nvidia-ctk runtime configure --runtime=containerd --set-as-default",
      "or, as on k3s, give the plugin and your Pods `runtimeClassName: nvidia`": "",
    },
  },
  {
    id: "gpu/driver-mismatch",
    summary: "The NVIDIA driver was updated under its loaded module",
    says: ["<Failed to initialize NVML: |nvml error: |>Driver/library version mismatch"],
    message: "the node's NVIDIA libraries were updated, and the old kernel module is still loaded",
    cures: { "drain and reboot the node, and keep the driver out of unattended upgrades": "" },
  },
  {
    id: "gpu/access-lost",
    summary: "A running container loses its GPU",
    says: ["Failed to initialize NVML: Unknown Error"],
    message:
      "the container has lost its GPU's device files, as happens when systemd reloads or the CPU manager updates its cgroup",
    cures: {
      "delete the Pod; to keep it from coming back, upgrade runc and the container toolkit and use CDI, or have the device plugin pass device specs":
        "",
    },
  },
  {
    id: "gpu/not-given",
    summary: "The container was given no GPU",
    says: [
      "Failed to infer device type",
      "NVML Shared Library Not Found",
      "<Found no NVIDIA driver on your system|No CUDA GPUs are available|no CUDA-capable device is detected|libcuda.so.1: cannot open shared object file>",
      "exec: nvidia-smi: executable file not found in $PATH",
      "nvidia-smi: <command not found|not found>",
    ],
    message:
      "no GPU or driver was put into the container: it does not ask for one, or does not run under the nvidia runtime",
    cures: {
      "set `nvidia.com/gpu: 1` under its limits, and `runtimeClassName: nvidia` unless that runtime is the default; on GKE, the driver is under /usr/local/nvidia":
        "",
    },
  },
  {
    id: "gpu/driver-too-old",
    summary: "The image's CUDA is newer than the node's driver",
    says: [
      "unsatisfied condition: cuda>=",
      "<CUDA driver version is insufficient for CUDA runtime version|The NVIDIA driver on your system is too old>",
    ],
    message: "the image needs a newer CUDA than the node's driver supports, or the container got no driver at all",
    confirm: "nvidia-smi",
    cures: {
      "upgrade the node's driver or use an image with an older CUDA, and check that the Pod asks for `nvidia.com/gpu`":
        "",
    },
  },
  {
    id: "gpu/unhealthy",
    summary: "The device plugin has withdrawn a GPU",
    says: ["XidCriticalError: Xid={code} on", "GPU has fallen off the bus"],
    message: "a GPU reported a fault[[ (Xid {code})]], and is no longer offered to Pods",
    confirm: "sudo dmesg | grep -i xid",
    cures: { "drain and reboot the node; if the fault returns, replace the machine or the card": "" },
  },
  {
    id: "gpu/driver-not-built",
    summary: "The GPU Operator cannot install its driver",
    says: [
      "<Could not resolve Linux kernel version|Could not unload NVIDIA driver kernel modules|Failed to unload nouveau driver>",
    ],
    message:
      "the driver's Pod finds no headers for the node's kernel, or another driver (nouveau, or the host's own) is loaded",
    cures: {
      "upgrade the kernel to one that the repositories still carry, and blacklist nouveau; if the host has a driver, set `driver.enabled=false`":
        "",
    },
  },
  {
    id: "gpu/none-free",
    summary: "The kubelet has no device left for a Pod",
    says: [
      "<UnexpectedAdmissionError … |>Allocate failed due to <requested number of devices unavailable for|no healthy devices present; cannot allocate unhealthy devices> {resource}",
    ],
    message:
      "the node has no free, healthy {resource}: other Pods hold them all, or the device plugin was not back yet after a restart",
    cures: {
      "free a device or wait for the plugin, then delete the failed Pod; do not bypass the scheduler with `nodeName`":
        "",
    },
  },
  {
    id: "gpu/no-fabric-manager",
    summary: "An NVSwitch machine lacks its fabric manager",
    says: ["<error code|Error 802:> system not yet initialized"],
    message: "this machine's GPUs are joined by NVSwitch, and work only once nvidia-fabricmanager runs",
    cures: {
      "install it in exactly the driver's version, and start it": "sudo systemctl enable --now nvidia-fabricmanager",
    },
  },
  {
    id: "gpu/hook-fails",
    summary: "NVIDIA's hook cannot put the GPU into a container",
    says: [
      "error executing hook … nvidia-container-runtime-hook",
      "nvidia-container-cli: <mount error|device error|ldcache error|detection error|container error>",
      "unresolvable CDI devices",
    ],
    is: "not-started",
    confidence: "likely",
    message:
      "the NVIDIA container toolkit cannot set the container up: the driver is not loaded, or the toolkit does not fit it or the runtime",
    confirm: "nvidia-smi; sudo nvidia-container-cli info",
    cures: {
      "mend the driver and upgrade the toolkit; for CDI, generate its specification again":
        "sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml",
    },
  },
  {
    id: "gpu/memory-full",
    summary: "The GPU's own memory is full",
    says: ["CUDA <error: |>out of memory"],
    message:
      "the GPU's memory is full; no limit of the Pod covers it, and Pods that share a GPU by time-slicing share its memory",
    cures: { "use a smaller model or batch, a larger GPU, or fewer Pods on it": "" },
  },
  {
    id: "gpu/driver-not-built",
    says: ["could not insert nvidia: <Key was rejected by service|Required key not available>"],
    message:
      "Secure Boot refuses the NVIDIA kernel module, because it is not signed with a key that the machine trusts",
    confirm: "mokutil --sb-state",
    cures: { "install the distribution's signed driver on the host, or enrol the module's key with mokutil": "" },
  },
  {
    id: "gpu/driver-not-built",
    says: ["NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver"],
    unless: ["could not insert nvidia"],
    message:
      "the NVIDIA kernel module is not loaded: it was not rebuilt after a kernel update, is not installed, or Secure Boot or nouveau keeps it out",
    confirm: "lsmod | grep -E 'nvidia|nouveau'; dkms status",
    cures: { "install the driver with the running kernel's headers, and reboot the node": "" },
  },
  {
    id: "gpu/driver-not-built",
    says: ["/run/nvidia/validations/.driver-ctr-ready: No such file"],
    is: "not-started",
    confidence: "likely",
    message:
      "the GPU Operator waits for its driver's Pod, which has not installed the driver; or it was told that the host has one, and finds none",
    cures: {
      "explain that Pod's log; with `driver.enabled=false`, install the driver on the host":
        "kubectl logs -n gpu-operator daemonset/nvidia-driver-daemonset | kubewhy explain",
    },
  },
  {
    id: "gpu/hook-fails",
    says: ["error validating driver installation: error creating <symlinks|symlink creator>"],
    message: "the GPU Operator's validator cannot make its /dev/char links for the driver on this node",
    cures: {
      "upgrade the operator, or set DISABLE_DEV_CHAR_SYMLINK_CREATION to true under `validator.driver.env`": "",
    },
  },
  {
    id: "gpu/driver-too-old",
    says: [
      "no kernel image is available for execution on the device",
      "with CUDA capability sm_{model} is not compatible with the current PyTorch installation",
    ],
    message: "the image's CUDA code was not compiled for this model of GPU, which is newer or older than it supports",
    confirm: "nvidia-smi --query-gpu=name,compute_cap --format=csv",
    cures: { "use a build for the GPU's compute capability, or keep the Pod to other GPUs": "" },
  },
  {
    id: "gpu/access-lost",
    says: ["<nvml|memory info>: Insufficient Permissions"],
    when: ["<MIG |migStrategy|mig-strategy|memory info>"],
    message: "the GPU is split with MIG, and the plugin's container may not read its parts",
    cures: {
      "set NVIDIA_MIG_MONITOR_DEVICES=all on it, as the chart does once `migStrategy` is set; that needs SYS_ADMIN, which gives the plugin wide rights on the node":
        "",
    },
  },
  {
    id: "gpu/memory-full",
    says: [
      "No available memory for the cache blocks",
      "is larger than the maximum number of tokens that can be stored in KV cache",
      "is less than desired GPU memory utilization",
    ],
    message:
      "the GPU's memory does not hold the model and its cache at this context length, or another Pod uses part of it",
    cures: { "lower --max-model-len, adjust --gpu-memory-utilization, or use a quantised model or more GPUs": "" },
  },
]);
