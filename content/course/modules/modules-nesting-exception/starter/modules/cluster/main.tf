module "network" {
  source = "../network"

  cidr = var.cidr
}

resource "random_id" "cluster" {
  prefix      = "cluster-"
  byte_length = 4
  keepers     = { network = module.network.id }
}

module "nodes" {
  source = "../nodes"

  cluster_id = random_id.cluster.hex
  network_id = module.network.id
  size       = var.node_count
}
