module "database" {
  source  = "registry.tflab.test/platform/database/random"
  version = "2.1"

  name = "sales"
}

module "archive" {
  source  = "registry.tflab.test/platform/bucket/random"
  version = "~> 1.4.0"

  name = "tickets"
}
