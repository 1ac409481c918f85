module "naming" {
  source  = "registry.tflab.test/platform/naming/random"
  version = "1.2.0"

  project = "shop"
}

resource "local_file" "bucket" {
  filename = "out/${module.naming.name}.bucket"
  content  = jsonencode(module.naming.tags)
}

module "network" {
  source = "./modules/network"

  cidr = "10.20.0.0/16"
}

module "cluster" {
  source = "./modules/cluster"

  name       = "shop"
  network_id = module.network.id
}

resource "random_id" "service" {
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
    network  = module.network.id
    services = { for k, v in random_id.service : k => v.hex }
  })
}
