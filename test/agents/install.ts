export { installLab as setup } from "@cueloop/testkit/install-lab";
