module "naming" {
  source  = "registry.tflab.test/platform/naming/random"
  version = "~> 1.2"

  project = "shop"
}

resource "local_file" "bucket" {
  filename = "out/${module.naming.name}.bucket"
  content  = jsonencode(module.naming.tags)
}

module "cluster" {
  source = "./modules/cluster"

  name = "shop"
  cidr = "10.20.0.0/16"
}

module "id" {
  source   = "./modules/id"
  for_each = toset(["api", "web"])

  prefix      = "${each.key}-"
  byte_length = 4
}

module "site" {
  source = "./modules/site"

  name = "docs"
}

module "legacy" {
  source = "./modules/legacy"
}

resource "local_file" "inventory" {
  filename = "out/inventory.json"
  content = jsonencode({
    network  = module.cluster.network_id
    services = { for k, v in module.id : k => v.hex }
  })
}
