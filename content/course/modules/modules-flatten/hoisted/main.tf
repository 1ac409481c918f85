module "network" {
  source = "./modules/network"

  cidr = "10.20.0.0/16"
}

module "cluster" {
  source = "./modules/cluster"

  name       = "shop"
  network_id = module.network.id
}

module "database" {
  source = "./modules/database"

  network_id = module.network.id
}
