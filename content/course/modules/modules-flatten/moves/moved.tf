moved {
  from = module.cluster.module.network
  to   = module.network
}
