module "nodes" {
  source = "./modules/nodes"

  cluster_id = module.cluster.id
  network_id = module.network.id
  size       = 3
}

moved {
  from = module.cluster.module.nodes
  to   = module.nodes
}
