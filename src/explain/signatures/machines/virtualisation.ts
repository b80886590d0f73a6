import { signatures } from "../../signature.ts";
import { ON_CLOUD_VM, ON_WINDOWS, ON_WSL } from "../settings.ts";

/** A processor whose virtualisation is off, or hidden from the hypervisor. */
export const virtualisationSignatures = signatures(
  { from: "minikube", causes: ["kubelet-down"], confidence: "certain" },
  [
    {
      id: "local/no-virtualisation",
      summary: "The machine cannot run minikube's VM",
      says: [
        "<doesn't have VT-X/AMD-v enabled|HOST_VIRT_UNAVAILABLE|VERR_VMX_NO_VMX|VERR_VMX_MSR_ALL_VMX_DISABLED|VERR_SVM_DISABLED|could not find capabilities for domaintype=kvm|PR_KVM_CAPABILITIES>",
      ],
      message:
        "hardware virtualisation (VT-x or AMD-V) is off in the BIOS, so minikube cannot run a VM; inside another VM, it must be passed through",
      cures: {
        "enable it (nested virtualization in a VM), or use the Docker driver": "minikube start --driver=docker",
      },
      cases: [
        {
          when: [
            ...ON_CLOUD_VM,
            "<inside a VM|in a VM|in a virtual machine|inside a virtual machine|vmware|(vbox/|(xen/|(kvm/>",
          ],
          message: "this machine is itself a VM without nested virtualisation, so it cannot run minikube's VM",
          cures: {
            "use the Docker driver, or turn nested virtualisation on for this VM": "minikube start --driver=docker",
          },
        },
        {
          when: [
            "<Hyper-V|Docker Desktop|enabled in the BIOS|enabled in BIOS>",
            "<virtualization|virtualisation|VT-x|AMD-V> is enabled",
            ...ON_WSL,
          ],
          message:
            "Hyper-V, which WSL 2 and Docker Desktop turn on, holds the processor's virtualisation and hides it from VirtualBox",
          cures: {
            "use the Docker or Hyper-V driver; with VirtualBox 6 or later, --no-vtx-check skips the test":
              "minikube start --driver=docker",
          },
        },
        {
          // These read the firmware's own switch, so Hyper-V is not to blame.
          when: ["<VERR_VMX_MSR_ALL_VMX_DISABLED|VERR_SVM_DISABLED>"],
          message: "hardware virtualisation (VT-x or AMD-V) is off in the BIOS, so minikube cannot run a VM",
          cures: { "enable it there": "" },
        },
        {
          when: [...ON_WINDOWS, "<on Microsoft Windows|Windows 10|Windows 11>"],
          message:
            "on Windows, Hyper-V most often hides VT-x from VirtualBox, and WSL 2, Docker Desktop and Memory Integrity all turn it on; otherwise virtualisation is off in the BIOS",
          confirm: "systeminfo",
          cures: {
            "if that says a hypervisor was detected, use the Docker or Hyper-V driver, or pass --no-vtx-check with VirtualBox 6 or later":
              "minikube start --driver=docker",
            "if not, enable virtualisation in the BIOS": "",
          },
        },
      ],
    },
    {
      id: "local/desktop-not-starting",
      from: "Rancher Desktop",
      says: ["wsl.exe exited with code 4294967295"],
      is: "control-plane-down",
      confidence: "likely",
      message:
        "WSL itself cannot start a VM: it is out of date or hangs, or Virtual Machine Platform or virtualisation is off",
      confirm: "wsl --status",
      cures: { "turn those on, update WSL, and restart it": "wsl --update; wsl --shutdown" },
    },
  ],
);
