module "certificate" {
  source  = "registry.tflab.test/platform/certificate/random"
  version = "3.0.0"

  name = "blog"
}
