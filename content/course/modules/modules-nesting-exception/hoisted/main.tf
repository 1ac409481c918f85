module "network" {
  source = "./modules/network"

  cidr = "10.20.0.0/16"
}

module "cluster" {
  source = "./modules/cluster"

  network_id = module.network.id
  node_count = 3
}
