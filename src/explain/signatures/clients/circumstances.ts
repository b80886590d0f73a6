// From where, and through what, the client calls. A closing space ends a word.

import { ON_AKS, ON_GKE } from "../settings.ts";

export const ON_A_WORKER = [
  "<This node has joined the cluster|on the worker|on a worker|on my worker|on worker|from the worker|from a worker|on the agent|on the slave>",
  "<in|on> <the |a |my |><worker|slave|agent|second|other> node",
  "<Node join complete|used kubeadm join|ran kubeadm join|after kubeadm join>",
  "@<|k8s-|kube-|k8s|k|kubernetes-|k3s-><worker|slave|agent>",
  "<on|from> <the |>master <it |node it |node |>works",
];
export const FROM_A_CONTAINER = [
  "<docker run|docker exec|docker-compose|docker compose|devcontainer|dev container|dind >",
  "<inside|from|within> <a|the|my|another> <docker |>container ",
  "<kubectl|helm|it|this> in <a|the|my> <docker |>container ",
];
export const FROM_ANOTHER_MACHINE = [
  "<scp |remotely|from my laptop|from my workstation|from my local|from my mac|from my pc|from my desktop|from outside|from another machine|from a remote>",
  "copied <the |my |><kubeconfig|kube config|config|k3s.yaml|admin.conf>",
];
export const OVER_VPN = ["<vpn |openvpn|wireguard|tailscale|anyconnect|globalprotect>"];
export const BEHIND_BALANCER = [
  "<haproxy|keepalived|kube-vip|vip |reverse proxy|load balancer in front|nginx in front|proxy_pass>",
  "<behind|via|through|with> <a|the|my|an external|an nginx> load balancer",
];
export const THROUGH_RANCHER = ["</k8s/clusters/|rancher ui|rancher server|from rancher|cattle-system|rancher 2>"];
/** Unlike EC2's host names and IAM's, which a cluster of one's own on AWS has too. */
export const NAMES_EKS = ["<eks |eksctl|aws-auth|aws_auth|aws-iam-authenticator>"];
export const ON_MANAGED = [...NAMES_EKS, ...ON_GKE, ...ON_AKS];
export const WITH_OIDC = [
  "<--oidc-|oidc-login|--user=oidc|name: oidc|oidcIssuerURL|idp-issuer-url|keycloak|with dex |using dex |gangway>",
];
export const WITH_KOPS = ["<kops |.k8s.local|unexpected error during validation>"];
/** A program that is not started from a shell, and so lacks its PATH and variables. */
export const IN_A_DESKTOP_APP = [
  "<Error while proxying request|lens |openlens|freelens|headlamp|vs code|vscode|intellij|desktop app>",
  "<works|work|working> <|fine |properly |well ><from|in|on> <|the |my ><terminal|command line|shell|cli >",
];
