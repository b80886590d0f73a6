/** kubeadm prints the file, private key and all, and writes nothing. The old file is replaced only if it succeeds. */
export const WRITE_KUBELET_CONF =
  'conf=$(sudo kubeadm kubeconfig user --org system:nodes --client-name system:node:$(hostname)) && echo "$conf" | sudo install --backup=numbered -m 600 /dev/stdin /etc/kubernetes/kubelet.conf';

export const KUBELET_JOURNAL = "sudo journalctl -u kubelet -n 300 --no-pager | kubewhy explain";
export const NEW_TOKEN = "sudo kubeadm token create --print-join-command";
export const MORE_INOTIFY = "sudo sysctl fs.inotify.max_user_instances=512 fs.inotify.max_user_watches=524288";
export const RESET = "sudo kubeadm reset";
export const RELOAD_KUBELET = "sudo systemctl daemon-reload && sudo systemctl restart kubelet";
export const RESTART_KUBELET = "sudo systemctl restart kubelet";
export const K3S_JOURNAL = "sudo journalctl -u 'k3s*' -u 'rke2*' -n 300 | kubewhy explain";
export const RUNTIME_JOURNAL = "sudo journalctl -u docker -u containerd -u crio -n 200 | kubewhy explain";
export const JOIN_DOCKER_GROUP = "sudo usermod -aG docker $USER && newgrp docker";
export const SET_CRICTL_ENDPOINT = "sudo crictl config runtime-endpoint unix:///run/containerd/containerd.sock";
export const MINIKUBE_AFRESH = "minikube delete && minikube start";
export const MINIKUBE_AFRESH_ON_DOCKER = "minikube delete && minikube start --driver=docker";

// Cures that several messages share.

export const SET_DRIVER = {
  "on every node, set `SystemdCgroup = true` in the runc options of /etc/containerd/config.toml, and restart containerd and the kubelet":
    "sudo kubewhy host fix --write",
};
export const SET_DOCKER_DRIVER = {
  'put `"exec-opts": ["native.cgroupdriver=systemd"]` in /etc/docker/daemon.json, keep `cgroupDriver: systemd` for the kubelet, and restart both':
    "sudo systemctl restart docker kubelet",
};
export const SET_PAUSE_IMAGE = {
  "name a pause image that this node can pull, and restart the runtime; the setting is `sandbox_image` in /etc/containerd/config.toml, `pinned_images.sandbox` for containerd 2, or --pod-infra-container-image for cri-dockerd":
    "",
};
export const ENABLE_CRI = {
  "remove `cri` from `disabled_plugins` in /etc/containerd/config.toml, and restart containerd":
    "sudo systemctl restart containerd",
};
export const TURN_SWAP_OFF = {
  "turn swap off, comment it out of /etc/fstab, and restart the kubelet":
    "sudo swapoff -a && sudo systemctl restart kubelet",
};
export const ENABLE_MEMORY_CGROUP = {
  "append `cgroup_enable=memory cgroup_memory=1` to the line in /boot/firmware/cmdline.txt (or /boot/cmdline.txt), and reboot":
    "",
};
export const OPEN_LXC = {
  "use a VM; or make the container privileged, with nesting, a writable /proc and /sys, and /dev/kmsg linked to /dev/console, which gives it root on its host":
    "",
};
export const RENEW_CERTIFICATES = {
  "on a control plane, renew the certificates, regenerate kubelet.conf and restart the kubelet": `sudo kubeadm certs renew all && ${WRITE_KUBELET_CONF}`,
  "then restart the control plane's containers or reboot, since they keep the old certificates, and copy admin.conf to ~/.kube/config again":
    "",
};
export const RESTORE_ADDRESS = {
  "give the control plane its old address again, and make it static": "",
  "or, if the cluster can go, reset and init with a fixed address": RESET,
};
export const THEN_RESET = { "then reset the node, and run kubeadm again": RESET };
export const ADVERTISE_HOST_ONLY = {
  "reset the control plane, and init again with --apiserver-advertise-address set to its host-only or bridged address":
    RESET,
};
export const LABEL_FOR_CONTAINERS = {
  "label the folders for containers; SELinux then no longer keeps any container that mounts them from the cluster's keys":
    "sudo chcon -R -t container_file_t /etc/kubernetes /var/lib/etcd",
};
export const INSTALL_REQUIREMENTS = {
  "install the release's own requirements in a virtual environment":
    "python3 -m venv venv && . venv/bin/activate && pip install -r requirements.txt",
};
