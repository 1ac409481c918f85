resource "random_id" "cluster" {
  prefix      = "cluster-"
  byte_length = 4
  keepers     = { network = var.network_id }
}

module "nodes" {
  source = "../nodes"

  cluster_id = random_id.cluster.hex
  network_id = var.network_id
  size       = var.node_count
}
